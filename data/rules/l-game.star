# Edward de Bono's L game: a draw, since best play never ends.
#
# Its 36,736 positions have dozens of moves each, so the build takes some seconds.
#
#   tablegen build script --file l-game.star

declare(
    name = "The L game",
    about = """Move your L, turned or flipped as you like, to other free squares; then,
        if you wish, move one neutral piece (n) to a free square. Whoever cannot move
        loses, and endless play is a draw. Pick an L's squares from its long end.""",
    board = "grid",
    symmetry = "square",
    first = 1,
    cycles = "draw",
)

def start():
    return "nxx./.ox./.ox./.oon"

# Every way to lay an L: three squares along one step, then one to the side.
def shapes():
    found = []
    for row, col, (down, right), side in product(range(4), range(4), [(0, 1), (1, 0), (0, -1), (-1, 0)], [1, -1]):
        squares = [(row + i * down, col + i * right) for i in range(3)]
        squares.append((row + 2 * down + side * right, col + 2 * right + side * down))
        if all([r in range(4) and c in range(4) for r, c in squares]):
            found.append(["abcd"[c] + "1234"[r] for r, c in squares])
    return found

SHAPES = shapes()

def moves(board, player):
    mine = "x" if player == 1 else "o"
    lifted = board.replace(mine, ".")
    options = []
    for a, b, c, d in lines(lifted, ".", SHAPES):
        after = put(lifted, a, mine, b, mine, c, mine, d, mine)
        if after == board:
            continue
        options.append(move(after, cells = [a, b, c, d]))
        for neutral, to in product(cells(after, "n"), cells(after, ".")):
            options.append(move(put(after, neutral, ".", to, "n"), cells = [a, b, c, d, neutral, to]))
    return options
