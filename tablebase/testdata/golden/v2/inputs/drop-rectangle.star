declare(board = "grid", symmetry = "rectangle")

def start():
    return ".../..."

def moves(board):
    return [move(put(board, cell, "x"), cells = [cell]) for cell in cells(board, ".")]
