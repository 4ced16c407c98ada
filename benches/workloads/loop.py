def total(n: int) -> int:
    s = 0
    for i in range(1, n + 1):
        s = s + i % 7
    return s


print(total(8000000))
