CHANGES = {1: [("T.", ".T"), ("TF.", ".FT")], 2: [(".F", "F."), (".TF", "FT.")]}

def start():
    return "TTTT..FFF"

def moves(p, player):
    return [
        move(parts = [part for part in (p[:i] + new + p[i + len(old):]).split("TTFF") if "." in part])
        for old, new in CHANGES[player]
        for i in range(len(p))
        if p[i:].startswith(old)
    ]
