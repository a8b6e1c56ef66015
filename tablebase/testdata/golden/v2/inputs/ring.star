declare(symmetry = [[1, 2, 0]], first = 1)

def start():
    return "..."

def moves(ring, player):
    return [put(ring, cell, " xo"[player]) for cell in cells(ring, ".")]
