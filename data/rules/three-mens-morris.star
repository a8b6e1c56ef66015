# Three men's morris: a game with cycles, in which endless play is a draw.
#
#   tablegen build script --file three-mens-morris.star --param diagonals=True

diagonals = param("diagonals", False)  # are the two long diagonals lines too?
flying = param("flying", False)  # may a man move to any empty point?

declare(
    name = "Three men's morris",
    about = """Place your three men in turn, then slide them along the lines. Three in
        a line remove an opposing man, and that wins. Whoever cannot move loses, and
        endless play is a draw.""",
    board = "grid",
    symmetry = "square",
    first = 1,
    cycles = "draw",
)

LINES = [[col + row for col in "abc".elems()] for row in "123".elems()]
LINES += zip(*LINES)
if diagonals:
    LINES += [["a1", "b2", "c3"], ["c1", "b2", "a3"]]
STEPS = [step for a, b, c in LINES for step in [(a, b), (b, a), (b, c), (c, b)]]

def start():
    return ".../.../..."

def moves(board, player):
    mine, theirs = ("x", "o") if player == 1 else ("o", "x")
    if lines(board, theirs, LINES):
        return []
    if board.count(mine) < 3:
        paths = [(to,) for to in cells(board, ".")]
    elif flying:
        paths = product(cells(board, mine), cells(board, "."))
    else:
        paths = [(man, to) for man, to in STEPS if at(board, man) == mine and at(board, to) == "."]

    options = []
    for path in paths:
        after = put(board, path[0], ".", path[-1], mine)
        if lines(after, mine, LINES):
            options += [move(put(after, man, "."), cells = path + (man,)) for man in cells(after, theirs)]
        else:
            options.append(move(after, cells = path))
    return options
