"""Runs a Program: `Game` and `State`, saves, what players know, and bulk runs."""
