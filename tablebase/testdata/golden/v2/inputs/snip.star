declare(symmetry = "mirror")

def start():
    return "cabd"

def moves(word):
    return [move(parts = [part for part in (word[:i], word[i + 1:]) if part]) for i in range(len(word))]
