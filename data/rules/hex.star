# Hex: connected regions, and a player who is told whose turn it is.
#
# The stones alone would tell the turn. But a script whose moves takes no player
# is an impartial game, and gets Grundy values that mean nothing here. So take
# the player, and say who is first.
#
#   tablegen build script --file hex.star --param size=3

size = param("size", 3)

declare(
    name = "Hex",
    about = """Place a stone on an empty cell. Player 1 (x) wins by joining top and bottom,
        and player 2 (o) left and right. Each row lies half a cell to the right
        of the one above, so a cell also touches those up-right and down-left.""",
    board = "grid",
    symmetry = "half-turn",
    first = 1,
)

def start():
    return "/".join(["." * size] * size)

# A chain joins two sides if it has a cell in every row (x), or column (o).
def has_won(board, stone):
    for chain in regions(board, stone, "hex"):
        if len(set([cell[1:] if stone == "x" else cell[0] for cell in chain])) == size:
            return True
    return False

def moves(board, player):
    mine, theirs = ("x", "o") if player == 1 else ("o", "x")
    if has_won(board, theirs):
        return []
    return [move(put(board, cell, mine), cells = cell) for cell in cells(board, ".")]
