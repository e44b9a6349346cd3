"""The secrecy checker of the IR."""
