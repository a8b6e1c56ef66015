# Euclid's game: many starts, and positions that have no order.
#
# There are two positive numbers. Take a multiple of the smaller from the larger,
# and leave it positive. Whoever cannot move loses.
#
#   tablegen build script --file euclid.star --param most=300

most = param("most", 60)

# Play from one pair reaches few others, so name them all. With "sorted", (8,5)
# and (5,8) are stored once, and each is answered as it was asked.
declare(
    name = "Euclid",
    about = "Take a multiple of the smaller number from the larger, and leave it positive. Whoever cannot move loses.",
    starts = product(range(1, most + 1), repeat = 2),
    symmetry = "sorted",
)

def start():
    return (most, most * 5 // 8 or 1)

def moves(pair):
    a, b = pair
    return [(left, b) for left in range(a - b, 0, -b)] + [(a, left) for left in range(b - a, 0, -a)]
