"""One whole game of each shipped game, written out for people to read.

After a change that is meant to alter play or its wording, rewrite them all, and read the diff:

    python -m tests.playthroughs.playthrough
"""

import random
import textwrap
from collections.abc import Callable
from pathlib import Path

import yaml

import gamekit

FOLDER = Path(__file__).parent
GAMES = [spec.name for spec in gamekit.shipped() if spec.extends is None]
MOVE = "> "
SEED = 1
# Seeds for the choice of moves, where most random games are long.
SHORT = {"gin_rummy": 19, "chess": 65, "backgammon": 12}
# Short games, with more than two players where that shows more.
PLAYERS = {"kuhn_poker": 3, "crazy_eights": 3, "ludo": 2, "landlord": 2, "five_dice": 1}
PLAYERS |= {"holdem": 3, "drafting": 2}
OPTIONS = {
    "hex": {"size": 4},
    "go": {"size": 4},
    "holdem": {"hands": 2},
    "island": {"rounds": 5},
    "hidden_army": {"patience": 8},
    "landlord": {"rounds": 4},
    "pig": {"target": 30},
    "goofspiel": {"cards": 6},
    "liars_dice": {"dice": 2},
}


def path(name: str) -> Path:
    return FOLDER / f"{name}.txt"


def view(state: gamekit.State) -> list[str]:
    shown = {"View of p0": state.view(0)}
    assert shown["View of p0"].pop("resigned") == []
    return ["", yaml.safe_dump(shown, default_flow_style=None, sort_keys=False, width=80)]


def listing(player: int, keys: list[str]) -> list[str]:
    # Lines break between moves, never within one.
    text = ", ".join(key.replace(" ", "\0") for key in keys)
    lines = textwrap.wrap(f"? p{player}: {text}", 100, subsequent_indent="?     ")
    return [line.replace("\0", " ") for line in lines]


def playthrough(name: str, pick: Callable[[list[str]], str]) -> str:
    """`pick` chooses among the keys of the legal moves."""
    game = gamekit.load(name, options=OPTIONS.get(name))
    state = game.start(PLAYERS.get(name), seed=SEED)
    options = ", ".join(f"{key}={value}" for key, value in game.options.items()) or "none"
    lines = [
        f"{game.name}: {state.num_players} players, seed {SEED}",
        *textwrap.wrap(f"Options: {options}", 100),
        f"Indented lines are the log as p0 knows it. `?` lists the legal moves, `{MOVE[0]}` is the "
        "one made.",
        "",
        *(f"    {event}" for event in state.log(0)),
        *view(state),
    ]
    seen = len(state.log(0))
    while not state.is_over:
        player = state.to_move
        keys = [action.key for action in state.legal_actions()]
        if len(keys) > 1:
            lines += listing(player, keys)
        state.apply(key := pick(keys))
        news = state.log(0, since=seen)
        seen += len(news)
        lines += [f"{MOVE}p{player}: {key}", *(f"    {event}" for event in news)]
    result = f"End: {state.end_reason}. Winners: {state.winners}. Scores: {state.scores}."
    return "\n".join([*lines, *view(state), result, ""])


def main() -> None:
    for name in GAMES:
        text = playthrough(name, random.Random(SHORT.get(name, SEED)).choice)
        path(name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
