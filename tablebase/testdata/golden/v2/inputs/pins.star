def start():
    return 12

def moves(n):
    return [move(parts = [k for k in (left, n - down - left) if k]) for down in (1, 2) for left in range((n - down) // 2 + 1)]
