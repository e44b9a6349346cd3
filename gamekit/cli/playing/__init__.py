"""A game at one keyboard: who sits where, what they are shown, and what they type."""
