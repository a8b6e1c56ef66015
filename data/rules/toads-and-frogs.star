# Toads and Frogs: the two players have different moves.
#
# Player 1's toads (T) go right and player 2's frogs (F) go left. A piece steps
# into the empty square (.) ahead, or hops over one piece of the other kind into
# an empty square. Whoever cannot move loses.
#
#   tablegen build script --file toads-and-frogs.star --param strip=TTTT...FFFF

strip = param("strip", "TTT..FFF")

# What each player may find on the strip, and what it becomes.
CHANGES = {
    1: [("T.", ".T"), ("TF.", ".FT")],
    2: [(".F", "F."), (".TF", "FT.")],
}

def start():
    return strip

# With a second parameter, moves is told whose turn it is: 1 or 2. The table
# then answers for either player beginning; ask with --to-move.
def moves(position, player):
    options = []
    for i in range(len(position)):
        for before, after in CHANGES[player]:
            end = i + len(before)
            if position[i:end] == before:
                # A move is named for the square that its piece leaves, from 1.
                square = i + 1 if player == 1 else end
                options.append(move(position[:i] + after + position[end:], name = square))
    return options
