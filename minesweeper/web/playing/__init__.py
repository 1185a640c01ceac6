"""What do the Play and History screens ask?

The page holds each game as the bytes of a saved game, and sends them with every move, so nothing
is kept here. `moves` plays them, `states` says what the player then sees, and `links` fixes a
board for others. `advice` has the hints and the verdict on a game, and `imports` checks a history.
"""
