"""The language server. It has no knowledge of the language but what the compiler gives it.

Keys come from the schemas, words from the library, and the meaning of names from the checker, even
where that stops at a mistake. Only `server.py`, `checking.py` and `features/` know the protocol.
"""
