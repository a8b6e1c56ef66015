# Hexapawn: a board to draw and click, with a mirror symmetry.
#
#   tablegen build script --file hexapawn.star --param rows=4 --param cols=4

rows = param("rows", 3)
cols = param("cols", 3)

declare(
    name = "Hexapawn",
    about = """A pawn steps forwards to an empty square, or captures diagonally
        forwards. Reach the far row to win. Whoever cannot move loses.""",
    board = "grid",
    symmetry = "mirror",
    first = 1,
)

# Player 1's pawns (x) go up the board, and player 2's (o) go down.
def start():
    return "/".join(["o" * cols] + ["." * cols] * (rows - 2) + ["x" * cols])

def moves(board, player):
    if "x" in board[:cols] or "o" in board[-cols:]:
        return []
    mine, theirs, down = ("x", "o", -1) if player == 1 else ("o", "x", 1)
    return [
        move(put(board, pawn, ".", to, mine), cells = [pawn, to])
        for pawn in cells(board, mine)
        for to in neighbours(board, pawn, ".", [(down, 0)]) + neighbours(board, pawn, theirs, [(down, -1), (down, 1)])
    ]
