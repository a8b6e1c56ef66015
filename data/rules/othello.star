# Othello on 4 x 4: rays, a pass, and points at the end.
#
#   tablegen build script --file othello.star

declare(
    name = "Othello",
    about = """Place a disc so that it traps a straight run of the opponent's against one of
        yours, and turn those over. Pass only if you cannot. When neither
        player can, the margin is the difference in discs.""",
    board = "grid",
    # The two diagonal mirrors, which keep the start as it is. "square" is true
    # too, but adds only boards that play never reaches.
    symmetry = [
        [4 * col + row for row in range(4) for col in range(4)],
        [15 - 4 * col - row for row in range(4) for col in range(4)],
    ],
    first = 1,
)

def start():
    return "..../.ox./.xo./...."

def plays(board, mine, theirs):
    found = []
    for cell in cells(board, "."):
        trapped = rays(board, cell, over = theirs, to = mine)
        if trapped:
            found.append(move(put(board, cell, mine, trapped, mine), cells = cell))
    return found

def moves(board, player):
    mine, theirs = ("x", "o") if player == 1 else ("o", "x")
    return plays(board, mine, theirs) or ({"pass": board} if plays(board, theirs, mine) else [])

def end_points(board, player):
    lead = board.count("x") - board.count("o")
    return lead if player == 1 else -lead
