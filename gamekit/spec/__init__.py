"""Reads a spec: YAML and CSV in, one located tree out.

It assumes nothing of its input. It guarantees a `Document` that fits the schema, with variants
merged, or a `SpecError` with every mistake found. Names, types and code are not checked here, but
the caller can have what is sound in a faulty game checked before it is refused.
"""

from gamekit.spec.catalogue import Shipped, shipped
from gamekit.spec.dumping import dump
from gamekit.spec.reading import (
    read_code,
    read_file,
    read_text,
    read_yaml,
    read_yaml_text,
    validate,
)
from gamekit.spec.schemas import SCHEMA_PATH, schema
from gamekit.spec.tree import Document, Map, Text, plain, with_hook

__all__ = [
    "SCHEMA_PATH",
    "Document",
    "Map",
    "Shipped",
    "Text",
    "dump",
    "plain",
    "read_code",
    "read_file",
    "read_text",
    "read_yaml",
    "read_yaml_text",
    "schema",
    "shipped",
    "validate",
    "with_hook",
]
