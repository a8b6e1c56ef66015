# Fifteen: a game that ends in a win, a draw or a loss.
#
# The players take turns to pick a number from 1 to 9 that nobody has picked.
# The first to hold three numbers that add up to 15 wins. If all nine are gone
# before that, it is a draw. It is tic-tac-toe in disguise, on a magic square.
#
#   tablegen build script --file fifteen.star

# A position is (the mover's numbers, the opponent's numbers). Seen from the
# mover's side like this, it need not say whose turn it is.
def start():
    return ((), ())

def has_fifteen(numbers):
    for a in numbers:
        for b in numbers:
            c = 15 - a - b
            if a < b and b < c and c in numbers:
                return True
    return False

# A dict gives each move a name. No moves means that the game is over.
def moves(position):
    mine, theirs = position
    if has_fifteen(theirs):
        return {}
    free = [n for n in range(1, 10) if n not in mine and n not in theirs]
    return {n: (theirs, tuple(sorted(mine + (n,)))) for n in free}

# Asked only where there are no moves: how it ends for the player whose turn it is.
def end_result(position):
    mine, theirs = position
    return LOSS if has_fifteen(theirs) else DRAW
