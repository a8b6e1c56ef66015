declare(symmetry = "sorted")

def start():
    return (10, 2, 1)

def moves(p):
    return [p[:i] + (k,) + p[i + 1:] for i in range(3) for k in range(p[i])]
