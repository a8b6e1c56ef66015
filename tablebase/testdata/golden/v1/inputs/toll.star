# Take one token for a point, or take two for 3 points to 1 and move again.
# Whoever is to move at the end is 2 points worse off.
def start():
    return 4

def moves(n):
    options = []
    if n >= 1:
        options.append(move(n - 1, name = "one", points = 1))
    if n >= 2:
        options.append(move(n - 2, name = "two", points = 3, conceded = 1, again = True))
    return options

def end_points(n):
    return -2
