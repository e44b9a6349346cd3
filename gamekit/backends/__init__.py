"""Turns IR into code that runs: Python functions, or WebAssembly. It knows nothing of games."""
