# A position is the rows' lengths, from the poison's row up. With poison=false the
# poison may not be taken, which is the normal game that gives Chomp's Grundy values.
poison = param("poison", True)
misere = poison

def start():
    return (param("cols", 3),) * param("rows", 2)

def moves(rows):
    return {
        "r%dc%d" % (r + 1, c + 1): rows[:r] + tuple([min(n, c) for n in rows[r:] if c > 0])
        for r in range(len(rows))
        for c in range(rows[r])
        if poison or r + c > 0
    }
