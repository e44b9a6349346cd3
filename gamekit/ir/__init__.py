"""The small language that both engines run, and the passes over it."""
