# A position is the rows of pins, shortest first.
def start():
    return (param("pins", 5),)

def moves(rows):
    options = []
    for i, row in enumerate(rows):
        others = rows[:i] + rows[i + 1:]
        for fallen in (1, 2):
            for left in range(row - fallen + 1):
                parts = others + (left, row - fallen - left)
                options.append(tuple(sorted([n for n in parts if n > 0])))
    return options
