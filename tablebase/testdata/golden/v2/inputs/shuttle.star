# A token on 0 to 4 steps to a neighbour. At either end the game is over.
def start():
    return 2

def moves(n):
    return [] if n in (0, 4) else [n - 1, move(n + 1, again = n == 3)]

def end_points(n):
    return 5 if n == 0 else 3
