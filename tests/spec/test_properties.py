"""What holds for every spec: the shipped ones, and damaged copies of them."""

import contextlib
import json
import subprocess
import sys

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit.errors import SpecError
from gamekit.spec import dump, plain, read_file, read_text, read_yaml_text, schema, shipped
from gamekit.spec.schemas import QuickCheck

SHIPPED = shipped()
TEXTS = [spec.path.read_text(encoding="utf-8") for spec in SHIPPED]
SCHEMA = schema()
FORMATS = jsonschema.FormatChecker(())
FORMATS.checks("identifier")(lambda name: not isinstance(name, str) or name.isidentifier())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA, format_checker=FORMATS)
SEEDED = settings(deadline=None, derandomize=True)
SLIPS = [*"\n\t :,#|>{}[]\"'&*!?-.0é", ": ", "\n  ", "null", "<<: ", "---\n", ""]


@pytest.mark.parametrize("spec", SHIPPED, ids=lambda spec: spec.name)
def test_shipped_specs_fit_the_schema_and_survive_a_dump(spec):
    VALIDATOR.validate(plain(read_yaml_text(spec.path.read_text(encoding="utf-8"))))
    document = read_file(spec.name)
    assert document.warnings == ()
    VALIDATOR.validate(plain(document.tree))
    text = dump(document.tree)
    assert json.dumps(read_text(text).tree) == json.dumps(document.tree)
    assert yaml.safe_load(text) == plain(document.tree)


def test_the_catalogue():
    record = next(spec for spec in SHIPPED if spec.name == "free_parking")
    assert (record.title, record.extends) == ("Free Parking", None)
    assert record.about.startswith("Feed your parking meter")


def test_every_key_is_described():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    forms = [SCHEMA, *SCHEMA["properties"].values(), *SCHEMA["definitions"].values()]
    keys = [entry for form in forms for entry in form.get("properties", {}).items()]
    assert [name for name, rule in keys if not rule.get("description")] == []


def test_a_good_spec_does_not_wait_for_jsonschema():
    code = "import sys, gamekit.spec as s; s.read_file('free_parking'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "jsonschema" not in modules


@SEEDED
@given(st.lists(st.sampled_from(SLIPS) | st.text(max_size=3), max_size=8).map("".join))
def test_any_text_survives_a_dump(text):
    tree = {"a": text, "b": {"c": {"d": text}, "e": [text, {"f": text}]}, "g": {text: None}}
    assert plain(read_yaml_text(dump(tree))) == tree


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(TEXTS))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(SLIPS)) + text[at + draw(st.integers(0, 4)) :]
    return text


@SEEDED
@given(damaged())
def test_damage_gives_a_valid_game_or_a_located_error(text):
    try:
        tree = read_text(text).tree
    except SpecError as error:
        assert all(mistake.span for mistake in error.diagnostics)
    else:
        VALIDATOR.validate(plain(tree))
        assert plain(read_text(dump(tree)).tree) == plain(tree)


@SEEDED
@given(damaged())
def test_the_quick_check_never_passes_what_jsonschema_refuses(text):
    with contextlib.suppress(SpecError):
        tree = plain(read_yaml_text(text))
        assert not QuickCheck(SCHEMA).passes(tree) or VALIDATOR.is_valid(tree)
