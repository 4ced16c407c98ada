def primes(n: int) -> int:
    flags, found = [False] * (n + 1), 0
    for i in range(2, n + 1):
        if not flags[i]:
            found += 1
            for j in range(i * i, n + 1, i):
                flags[j] = True
    return found


print(primes(1000000))
