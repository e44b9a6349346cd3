"""The order of hooks, as docs/variants.md tells it.

The checked tree has them as plain calls, so the reference evaluator takes their order on trust.
"""

import random

import pytest

import gamekit
from gamekit.spec import dump

HOOKS = ("before", "after", "instead", "only_if")
# What can be hooked, with the line that runs it.
TARGETS = {
    "deed": "deed()",
    "act": "ask me to act",
    "shop": "follow(mill)",
    "inn": "follow(inn)",
    "ace": "follow(ace)",
    "turn_end": "",
}


def random_layers(luck):
    """For each file and each target: its hooks, and whether an `only_if` holds or an `instead`
    calls `as_usual`."""
    return [
        {name: {h: luck.random() < 0.8 for h in HOOKS if luck.random() < 0.5} for name in TARGETS}
        for _ in range(3)
    ]


def written(layers):
    def code(name, hook, n, goes_on):
        line = f'say "{hook} {name} {n}"\n'
        if hook == "only_if":
            # An action's `only_if` may only look.
            return str(goes_on).lower() if name == "act" else f"{line}return {goes_on}".lower()
        return line + "as_usual()\n" * (hook == "instead" and goes_on)

    def layer(n, hooks):
        return {"name": f"File {n}"} | {
            hook: {name: code(name, hook, n, on[hook]) for name, on in hooks.items() if hook in on}
            for hook in HOOKS
        }

    return dump(
        {
            "gamekit": 1,
            "turn_limit": 1,
            "kinds": {"shop": {"do": 'say "shop"'}},
            "spaces": {"mill": {"kind": "shop"}, "inn": {"kind": "shop", "do": "as_usual()"}},
            "cards": {"deck": {"ace": {"do": 'say "ace"'}}},
            "rules": {"deed": 'say "deed"'},
            "actions": {"act": 'say "act"'},
            "turn": "\n".join(TARGETS.values()),
            "turn_end": 'say "turn_end"',
            "layers": [layer(*each) for each in enumerate(layers)],
        }
    )


def expected(layers, name):
    def having(hook):
        return [(n, each[name][hook]) for n, each in enumerate(layers) if hook in each[name]]

    for n, holds in reversed(having("only_if")):
        if name != "act":
            yield f"only_if {name} {n}"
        if not holds:
            return
    yield from (f"before {name} {n}" for n, _ in reversed(having("before")))
    for n, goes_on in reversed(having("instead")):
        yield f"instead {name} {n}"
        if not goes_on:
            break
    else:
        yield from expected(layers, "shop") if name == "inn" else [name]
    yield from (f"after {name} {n}" for n, _ in having("after"))


@pytest.mark.parametrize("seed", range(12))
def test_hooks_run_in_the_order_of_their_files(seed):
    layers = random_layers(random.Random(seed))
    state = gamekit.loads(written(layers)).start()
    while not state.is_over:
        state.apply("act")
    said = [event.what for event in state.log(None) if event.kind == "say"]
    assert said == [line for name in TARGETS for line in expected(layers, name)]
