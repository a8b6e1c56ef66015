# One move, chosen from many, ends the game.
def start():
    return 0

def moves(n):
    return {"to%d" % k: k for k in range(1, 1101)} if n == 0 else {}
