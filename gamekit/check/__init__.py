"""Checks a merged spec. It knows nothing of the IR."""
