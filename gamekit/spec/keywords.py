"""The words of the rule language. Format 1 has all that it will have."""

KEYWORDS = frozenset(
    "let if then elif else for in where by while repeat until break return move from to each "  # noqa: SIM905
    "under say end ask may choose chooses saying and or not is none true false".split()
)
# Nothing that a spec declares can be called one of these.
RESERVED = KEYWORDS | {"me", "table"}
