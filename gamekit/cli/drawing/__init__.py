"""Draws any game in a terminal.

It is given `game.describe()` and one player's view and log, never a state, so it cannot show a
secret. All of a spec's text passes through `Terminal.clean` before it is measured.
"""
