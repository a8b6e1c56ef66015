# Player 1 takes one token, and player 2 takes two.
def start():
    return 7

def moves(n, player):
    return [n - player] if player <= n else []
