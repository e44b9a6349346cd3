"""Plays a checked game by walking its tree, as docs/language.md tells it.

Both engines run what lowering wrote, so they would agree on its mistakes. This shares with them
only the random generator and the names of its streams. It does not count instructions or work out
ranges, so it knows nothing of the limits that rest on those.

Values are Python's: None for none, bools, numbers, and for a named thing its place in its type.
"""
