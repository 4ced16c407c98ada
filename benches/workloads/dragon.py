from math import cos, radians, sin

x, y, heading = 0.0, 0.0, 0
points: list[tuple[float, float]] = []


def dragon(n: int, s: int) -> None:
    global x, y, heading
    if n == 0:
        x, y = x + 0.1 * sin(radians(heading)), y + 0.1 * cos(radians(heading))
        points.append((x, y))
        return
    dragon(n - 1, 1)
    heading = (heading + 90 * s) % 360
    dragon(n - 1, -1)


dragon(18, 1)
print(round(x), round(y))
