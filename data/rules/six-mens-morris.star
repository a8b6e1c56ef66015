# Six men's morris: a game with cycles, and a symmetry given by permutations.
#
# Its 42,372,745 positions are stored as 2,660,288. The build takes minutes;
# --param men=3 takes seconds.
#
#   tablegen build script --file six-mens-morris.star

men = param("men", 6)
flying = param("flying", False)  # may a player who is down to three men move anywhere?

# Two squares, joined at the middles of their sides. "_" is no point.
EMPTY = "._._./_..._/.._../_..._/._._."
OUTER = ["a1", "c1", "e1", "e3", "e5", "c5", "a5", "a3"]
INNER = ["b2", "c2", "d2", "d3", "d4", "c4", "b4", "b3"]

MILLS, NEXT = {}, {}  # for each point, its lines of three and the points next to it
for ring, other in ((OUTER, INNER), (INNER, OUTER)):
    sides = [[ring[i - 2], ring[i - 1], ring[i]] for i in (0, 2, 4, 6)]
    for i, point in enumerate(ring):
        MILLS[point] = [side for side in sides if point in side]
        NEXT[point] = [ring[i - 1], ring[(i + 1) % 8]] + ([other[i]] if i % 2 else [])

CELLS = cells(EMPTY)
SWAP = dict(zip(OUTER + INNER, INNER + OUTER))

declare(
    name = "Six men's morris",
    about = """Place your men in turn, then slide them along the lines. Three in a row
        remove an opposing man, from such a row only if there is no other. A player
        with two men left, or no move, loses. Endless play is a draw.""",
    board = "grid",
    symmetry = [
        [5 * row + 4 - col for row in range(5) for col in range(5)],  # a mirror
        [5 * col + row for row in range(5) for col in range(5)],  # a diagonal mirror
        [CELLS.index(SWAP.get(cell, cell)) for cell in CELLS],  # inside out
    ],
    first = 1,
    cycles = "draw",
)

# A position is the board, and how many men are still to be placed by both players.
def start():
    return (EMPTY, 2 * men)

def removable(board, mark):
    placed = cells(board, mark)
    return [man for man in placed if not lines(board, mark, MILLS[man])] or placed

def moves(position, player):
    board, to_place = position
    mine, theirs = ("x", "o") if player == 1 else ("o", "x")
    left = board.count(mine) + (to_place + 1) // 2
    if left < 3:
        return []
    if to_place:
        paths, to_place = [(to,) for to in cells(board, ".")], to_place - 1
    elif flying and left == 3:
        paths = product(cells(board, mine), cells(board, "."))
    else:
        paths = [(man, to) for man in cells(board, mine) for to in NEXT[man] if at(board, to) == "."]

    options = []
    for path in paths:
        after = put(board, path[0], ".", path[-1], mine)
        if lines(after, mine, MILLS[path[-1]]):
            for man in removable(after, theirs):
                options.append(move((put(after, man, "."), to_place), cells = path + (man,)))
        else:
            options.append(move((after, to_place), cells = path))
    return options
