"""Gives every value its shape, and so turns syntax into checked code.

It assumes that names are resolved. A statement with a mistake is reported and left out, and the
next is still checked. Checks for none and for size are written out as nodes, and hooks as calls.
"""
