"""Paints a scene and a story in a terminal.

Both are made for one viewer, so nothing here can show a secret. All of a spec's text passes through
`Terminal.clean` before it is measured.
"""
