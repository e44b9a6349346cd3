"""Feeds one reader with what atheris makes of the project's own files, until it raises anything
but a `GamekitError`, hangs or runs out of memory.

Run from the checkout: python -m tests.fuzz yaml|rule|csv|save [libFuzzer's options]
"""

import functools
import hashlib
import json
import re
import sys
from pathlib import Path

import atheris

# What follows the checker reads no input, and watching it too would make every run slow.
UNWATCHED = ["gamekit.lower", "gamekit.ir", "gamekit.backends", "gamekit.check.secrecy"]
with atheris.instrument_imports(include=["gamekit"], exclude=UNWATCHED):
    import gamekit
    from gamekit.spec import dump, plain, read_yaml

ROOT = Path(__file__).parents[1]
WORK = ROOT / ".fuzz"
FORMAT_1 = ROOT / "tests/release/format_1"
# Later options win, so the caller can change these.
OPTIONS = ["-max_total_time=600", "-max_len=3000", "-timeout=20", "-rss_limit_mb=1000"]
TABLE_GAME = """\
gamekit: 1
options: {size: 2}
types: {colour: [red, green, pink]}
kinds: {toy: {fields: {price: 1, colour: colour, rare: false}}, free_house: {fields: {colour: red}}}
cards: {deck: table.csv}
zones: {stock: {holds: deck, seen_by: everyone}}
turn: ask me to pass
"""


def examples(language):
    for page in sorted(ROOT.glob("docs/*.md")):
        yield from re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def play(state):
    for _ in range(10):
        if not state.is_over:
            state.apply(state.legal_actions()[-1])
    state.view(0)


def yaml_seeds():
    yield from (spec.path.read_text("utf-8") for spec in gamekit.shipped())
    for text in examples("yaml"):
        turn = "" if re.search("^(turn|extends):", text, re.MULTILINE) else "turn: ask me to pass\n"
        yield text if "gamekit:" in text else f"gamekit: 1\n{turn}{text}"


def read_yaml_bytes(data):
    gamekit.loads(data).describe()


@functools.cache
def hosts():
    """Each piece of code in the smaller shipped games, with the game and the key that hold it."""
    small = (spec for spec in gamekit.shipped() if spec.path.stat().st_size < 5000)
    games = (plain(read_yaml(spec.path)) for spec in small if not spec.extends)
    return [
        (game, holder, key)
        for game in games
        for holder, keys in ((game, ("setup", "turn", "score")), (game.get("rules", {}), None))
        for key in holder
        if keys is None or key in keys
    ]


def rule_seeds():
    for number, (_, holder, key) in enumerate(hosts()):
        yield bytes([number % 256]) + str(holder[key]).encode()


def read_rule(data):
    """The first byte picks the piece of code, and the rest takes its place."""
    game, holder, key = hosts()[int.from_bytes(data[:1]) % len(hosts())]
    usual, holder[key] = holder[key], data[1:].decode(errors="replace")
    text, holder[key] = dump(game), usual
    play(gamekit.loads(text).start(seed=1))


def csv_seeds():
    yield from examples("csv")
    yield from (path.read_bytes() for path in sorted(FORMAT_1.glob("specs/*.csv")))
    yield 'Name\tCombine\tNumbered\tAbout\tDo\tAfter\nA\tcolour\tsize\t"x\ny"\t\t\nB\t\t\t\t\ta\n'


def read_csv(data):
    (WORK / "game.yaml").write_text(TABLE_GAME)
    (WORK / "table.csv").write_bytes(data)
    gamekit.load(WORK / "game.yaml").describe()


def save_seeds():
    texts = [path.read_text("utf-8") for path in sorted(FORMAT_1.glob("saves/*.json"))]
    for name in ("pig", "kuhn_poker", "goofspiel", "tic_tac_toe"):
        for manual_chance in (False, True):
            play(state := gamekit.load(name).start(seed=1, manual_chance=manual_chance))
            texts.append(state.save())
    for text in texts:
        yield text
        # With its checksum, no changed save would get as far as the moves.
        yield json.dumps({key: value for key, value in json.loads(text).items() if key != "check"})


def read_save(data):
    state = gamekit.restore(data)
    play(state)
    state.save()


READERS = {
    "yaml": (yaml_seeds, read_yaml_bytes),
    "rule": (rule_seeds, read_rule),
    "csv": (csv_seeds, read_csv),
    "save": (save_seeds, read_save),
}


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(__doc__)
    program, name, *options = sys.argv
    seeds, read = READERS[name]
    (corpus := WORK / name).mkdir(parents=True, exist_ok=True)
    for seed in seeds():
        data = seed if isinstance(seed, bytes) else seed.encode()
        (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)

    def attempt(data):
        try:
            read(data)
        except gamekit.GamekitError as error:
            # A message must print, too.
            str(error).encode()

    # Given a file, libFuzzer runs only that.
    inputs = [] if any(not each.startswith("-") for each in options) else [str(corpus)]
    found = f"-artifact_prefix={WORK}/{name}-"
    atheris.Setup([program, *OPTIONS, found, *options, *inputs], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
