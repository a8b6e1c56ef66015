declare(name = "Drop", about = "Fill a cell.", board = "grid", symmetry = "square")

def start():
    return "../.."

def moves(board):
    return [move(put(board, cell, "x"), cells = [cell]) for cell in cells(board, ".")]
