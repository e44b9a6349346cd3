"""Whatever a spec or a scenario can say is said by a frozen one, so it cannot change unnoticed."""

import dataclasses
import functools
import inspect

from gamekit.library import LIBRARY
from gamekit.model.place import Place
from gamekit.spec.reading import read_yaml
from gamekit.spec.schemas import follow, spec_schema
from gamekit.syntax import tree
from gamekit.syntax.blocks import parse_block
from gamekit.syntax.lines import parse_choice, parse_formula
from gamekit.testing.scenarios import scenario_schema
from tests.release.format_1 import FOLDER

SPECS = sorted(FOLDER.glob("specs/**/*.yaml"))
SCENARIOS = sorted(FOLDER.glob("scenarios/*.yaml"))


def fitted(value, node, root):
    """Each part of a file, with each part of the schema that speaks of it."""
    node = follow(node, root)
    yield value, node
    if "then" in node:
        yield from fitted(value, node["then"], root)
    if isinstance(value, list):
        for item in value:
            yield from fitted(item, node.get("items"), root)
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = node.get("properties", {}).get(key, node.get("additionalProperties"))
            yield from fitted(item, inner, root)


@functools.cache
def parts(schema, path):
    return list(fitted(read_yaml(path), schema(), schema()))


def offered(node, path=""):
    """The keys and the fixed words of a schema."""
    if isinstance(node, dict):
        for word in (*node.get("properties", ()), *node.get("enum", ())):
            yield (id(node), word), f"{path}: {word}"
        for key, inner in node.items():
            for name, each in inner.items() if key == "properties" else [(key, inner)]:
                yield from offered(each, f"{path}/{name}")
    elif isinstance(node, list):
        for each in node:
            yield from offered(each, path)


def unused_keys(schema, paths):
    used = {
        (id(node), word)
        for path in paths
        for value, node in parts(schema, path)
        for word in (value if isinstance(value, dict) else [str(value)])
    }
    return [name for key, name in offered(schema()) if key not in used]


def is_code(node):
    return node.get("contentMediaType") == "text/x-gamekit"


def parsed(code):
    """As whichever it is: lines, one value over several lines, or an action's choice."""
    mistakes = []
    block = parse_block(code, mistakes.append)
    if not mistakes:
        return block
    whole = Place(code, 0, len(code))
    formula = parse_formula(whole)
    return [parse_choice(whole) if isinstance(formula, tree.Invalid) else formula]


@functools.cache
def nodes_of(path):
    code = (value for value, node in parts(spec_schema, path) if is_code(node))
    texts = (each for each in code if isinstance(each, str))
    return [node for text in texts for top in parsed(text) for node in top.walk()]


def test_every_key_of_a_spec_is_used():
    assert unused_keys(spec_schema, SPECS) == []


def test_every_key_of_a_scenario_is_used():
    assert unused_keys(scenario_schema, SCENARIOS) == []


def test_every_word_is_used_with_each_number_of_values():
    used = set()
    for path in SPECS:
        # A spec's own rule hides the word.
        whole, _ = parts(spec_schema, path)[0]
        own = {heading.partition("(")[0] for heading in whole.get("rules", ())}
        for node in nodes_of(path):
            match node:
                case tree.Call() if node.name.text not in own:
                    used.add((node.name.text, len(node.arguments)))
                case tree.Attribute():
                    used.add("." + node.name.text.lstrip("."))
                case tree.Name():
                    used.add(node.text)
    wanted = {*LIBRARY.names, *(f".{name}" for name in LIBRARY.attributes), "continue"}
    for name, words in LIBRARY.calls.items():
        for usage in (usage.replace(", ...", "") for word in words for usage in word.usages):
            wanted.add((name, 0 if usage.endswith("()") else usage.count(",") + 1))
    assert sorted(wanted - used, key=str) == []


def test_every_form_of_code_is_used_with_and_without_its_optional_parts():
    nodes = [node for path in SPECS for node in nodes_of(path)]
    missing = []
    for name, form in inspect.getmembers(tree, inspect.isclass):
        if form.__module__ != tree.__name__ or form in (tree.Invalid, tree.Broken):
            continue
        found = [node for node in nodes if isinstance(node, form)]
        missing += [] if found else [name]
        for field in dataclasses.fields(form):
            is_optional = field.type.endswith(("bool", "| None")) or field.name == "amounts"
            if is_optional and len({bool(getattr(node, field.name)) for node in found}) < 2:
                missing.append(f"{name}.{field.name}")
    assert missing == []
