# Walk left or down until an axis is reached.
side = param("side", 3)

def start():
    return (side, side)

def moves(position):
    x, y = position
    return {"left": (x - 1, y), "down": (x, y - 1)} if x and y else {}

def end_result(position):
    x, y = position
    return DRAW if x == 0 else LOSS if x % 2 else WIN
