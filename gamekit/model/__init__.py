"""A checked game as data: its nouns, its actions, and the compiled program."""
