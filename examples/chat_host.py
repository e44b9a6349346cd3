"""A host in the style of a chat bot. It keeps nothing in memory: each message opens the save.

Run it as `python examples/chat_host.py SAVE GAME NAME NAME...`, and type messages such as
`Ann: look`. After the name comes `look`, `undo`, `resign`, `timeout`, or a move in any words.
Stop at any time, and run it again to go on.
"""

import os
import sys
from pathlib import Path

import gamekit


def store(path: Path, state: gamekit.State) -> None:
    """A crash leaves the old save or the new one, never half of one."""
    with path.with_suffix(".draft").open("w", encoding="utf-8") as draft:
        print(state.save(), file=draft, flush=True)
        os.fsync(draft.fileno())
    os.replace(draft.name, path)


def on_message(path: Path, sender: str, message: str) -> dict[str, str]:
    """The private replies to one message, by name. Each holds only what that player may know."""
    state = gamekit.restore(path.read_bytes())
    names = [each["name"] for each in state.view(None)["players"]]
    if sender not in names:
        return {sender: "You are not in this game."}
    player, before = names.index(sender), state.copy()
    try:
        if message == "undo":
            state.undo(player)
        elif message == "resign":
            state.resign(player)
        elif message == "timeout":
            state.apply(state.default_action(player), player=player)
        elif len(meant := state.match(message, player)) == 1:
            state.apply(meant[0], player=player)
        else:
            moves = ", ".join(map(str, meant or state.legal_actions(player))) or "none"
            return {sender: f"{state.text(player)}\nYour moves: {moves}"}
    except gamekit.IllegalAction as refusal:
        return {sender: f"Refused: {refusal}"}
    store(path, state)
    return {
        name: "\n".join([*map(str, state.story(n, len(before.story(n)))), state.text(n)])
        for n, name in enumerate(names)
        # A message with no news would tell them that someone has begun a move.
        if n == player or state.log(n) != before.log(n)
    }


def main(file: str, game: str = "kuhn_poker", *names: str) -> None:
    if not (path := Path(file)).exists():
        store(path, gamekit.load(game).start(names=names or None))
    for line in sys.stdin:
        sender, _, message = map(str.strip, line.partition(":"))
        for name, text in on_message(path, sender, message).items():
            print(f"[to {name}]\n{text}")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
    except (gamekit.GamekitError, OSError) as error:
        sys.exit(str(error))
