# Kalah: a scoring game, with extra turns.
#
# Each player has a row of pits and a store. Empty one of your pits and sow its
# seeds one by one: along your row, into your store, along the opponent's row,
# and round again. Every seed in your store is a point.
#   - If the last seed falls in your store, you move again.
#   - If it falls in an empty pit of yours, and the pit opposite holds seeds,
#     you capture those and the last seed.
#   - When either row is empty, each player scores the seeds left in their row.
#
#   tablegen build script --file kalah.star --param pits=4 --param seeds=2

pits = param("pits", 3)
seeds = param("seeds", 2)

# A position is (the mover's row, the opponent's row), each in the order of
# sowing. The stores are left out: points so far never change the best move.
def start():
    return ((seeds,) * pits, (seeds,) * pits)

def sow(mine, theirs, pit):
    ring = list(mine) + [0] + list(theirs)  # ring[pits] is the mover's store
    ring[pit] = 0
    last = pit
    for _ in range(mine[pit]):
        last = (last + 1) % len(ring)
        ring[last] += 1

    opposite = 2 * pits - last
    if last < pits and ring[last] == 1 and ring[opposite] > 0:
        ring[pits] += ring[last] + ring[opposite]
        ring[last], ring[opposite] = 0, 0

    # The rows change places unless the mover goes again.
    rows = (tuple(ring[:pits]), tuple(ring[pits + 1:]))
    again = last == pits
    return move(rows if again else rows[::-1], name = pit + 1, points = ring[pits], again = again)

def moves(position):
    mine, theirs = position
    if not any(mine) or not any(theirs):
        return []
    return [sow(mine, theirs, pit) for pit in range(pits) if mine[pit] > 0]

# Asked only where there are no moves: the points still to come for the player
# whose turn it is, less the opponent's.
def end_points(position):
    mine, theirs = position
    return sum(mine) - sum(theirs)
