"""The words of the library. Each is one entry: what it takes, gives and does, its help, its IR."""

# Importing these enters their words.
from gamekit.library import boards, cards, deeds, lists, numbers, paths, people, trials  # noqa: F401
from gamekit.library.entry import LIBRARY

__all__ = ["LIBRARY"]
