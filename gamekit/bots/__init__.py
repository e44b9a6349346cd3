"""Players for any spec. A bot is given a `Decision`, and never the true state."""

from gamekit.bots.catalogue import create, names
from gamekit.bots.decision import Bot, Decision, decide
from gamekit.bots.turns import interruption

__all__ = ["Bot", "Decision", "create", "decide", "interruption", "names"]
