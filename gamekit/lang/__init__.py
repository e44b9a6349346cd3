"""Turns a Document into a Program: declares its nouns, then checks and lowers its code.

It assumes a tree that fits the schema. It guarantees that every name and type is right, or
raises a `SpecError` with every mistake found.
"""

from gamekit.lang.compile import check_rest, compile_document

__all__ = ["check_rest", "compile_document"]
