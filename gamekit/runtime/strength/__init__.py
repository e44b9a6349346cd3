"""Experiments, written in IR, that find what a card, a space or an action does for its player.

`draws.py` uses the luck that a game already has, and `replays.py` plays a game again with one
thing changed. Both add to the sums of `effects.py`, and `experiment.py` runs them.
"""
