# Toads and Frogs in canonical values, with the strip cut into independent parts.
#
# Left's toads (T) go right and Right's frogs (F) go left. A piece steps into the
# empty square (.) ahead, or hops over one piece of the other kind into an empty
# square. Whoever cannot move loses.
#
#   tablegen build script --file toads-and-frogs-parts.star --values canonical --param strip=TTTT..FFFF

declare(name = "Toads and Frogs in parts")

strip = param("strip", "TTT..FFF")

CHANGES = {
    1: [("T.", ".T"), ("TF.", ".FT")],
    2: [(".F", "F."), (".TF", "FT.")],
}

def start():
    return strip

# Nothing can move in TTFF or cross it, so it is a wall. Frogs at the left end
# and toads at the right end have nowhere to go, and nobody to hop over them.
def parts(position):
    pieces = [piece.lstrip("F").rstrip("T") for piece in position.split("TTFF")]
    return [piece for piece in pieces if "." in piece]

def moves(position, player):
    options = []
    for before, after in CHANGES[player]:
        for i in range(len(position)):
            end = i + len(before)
            if position[i:end] == before:
                square = i + 1 if player == 1 else end
                options.append(move(parts = parts(position[:i] + after + position[end:]), name = square))
    return options
