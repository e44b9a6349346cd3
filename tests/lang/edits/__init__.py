"""Changes to a spec that must make no difference to its game."""
