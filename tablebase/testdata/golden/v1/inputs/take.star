# Take one token or two.
def start():
    return 20

def moves(n):
    return [n - k for k in (1, 2) if k <= n]
