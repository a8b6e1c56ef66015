# The Silver Dollar game (without the dollar): an impartial game, so its table
# holds Grundy values.
#
# Coins lie on a strip of squares, numbered from 1 at the left. Slide one coin
# any distance to the left, without landing on or passing another coin. Whoever
# cannot move loses.
#
#   tablegen build script --file silver-dollar.star --param coins=4 --param squares=20

coins = param("coins", 3)
squares = param("squares", 12)

# A position is the coins' squares, from the left: (2, 5, 9).
def start():
    return tuple(range(squares - coins + 1, squares + 1))

# A list of positions is all that an impartial game needs.
def moves(position):
    options = []
    free = 1  # the first square that the next coin may slide to
    for i, square in enumerate(position):
        if free < square:
            after = list(position)
            for to in range(free, square):
                after[i] = to
                options.append(tuple(after))
        free = square + 1
    return options
