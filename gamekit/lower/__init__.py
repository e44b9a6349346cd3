"""Turns a checked game into IR."""
