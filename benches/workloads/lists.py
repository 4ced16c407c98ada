Cells = tuple[int, "Cells"] | None


def build(n: int) -> Cells:
    cells: Cells = None
    for i in range(1, n + 1):
        cells = (i, cells)
    return cells


def add(cells: Cells, s: int) -> int:
    while cells is not None:
        s, cells = s + cells[0], cells[1]
    return s


print(sum(add(build(5000), 0) % 1000 for _ in range(200)))
