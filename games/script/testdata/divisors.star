# A position is the numbers left.
def start():
    return tuple(range(1, param("n", 6) + 1))

def moves(left):
    options = []
    for m in left:
        divisors = [d for d in left if d < m and m % d == 0]
        if divisors:
            rest = tuple([k for k in left if k != m and k not in divisors])
            options.append(move(rest, m, points = m, conceded = sum(divisors)))
    return options
