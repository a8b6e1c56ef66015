# Arc Kayles on a path: a game that falls into independent parts.
#
# Pick an edge, and remove both its ends. Whoever cannot move loses.
#
#   tablegen build script --file arc-kayles.star --param vertices=200
#   query arc-kayles 7 + 12

vertices = param("vertices", 30)

declare(
    name = "Arc Kayles",
    about = "Pick an edge of a path, and remove both its ends. Whoever cannot move loses.",
    starts = range(vertices),
)

# A position is one path, given by its number of vertices.
def start():
    return vertices

# Only single paths are stored. Several have the xor of their Grundy values.
def moves(n):
    return [move(parts = [left, n - 2 - left]) for left in range(n // 2)]
