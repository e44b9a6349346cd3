"""The first pass: everything that a spec names."""
