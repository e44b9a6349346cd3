"""A host in the style of a chat bot. It keeps nothing in memory: each message opens the save.

Run it as `python examples/chat_host.py SAVE [GAME]`, and type messages such as `0 look` or
`0 3.0 bet`: the player, then `look`, `timeout`, or a decision and a move. Stop at any time, and
run it again to go on.
"""

import os
import sys
from pathlib import Path

import gamekit


def store(path: Path, state: gamekit.State) -> None:
    """A crash leaves the old save or the new one, never half of one."""
    draft = path.with_name(path.name + ".draft")
    with draft.open("w", encoding="utf-8") as file:
        file.write(state.save())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def status(state: gamekit.State, player: int) -> str:
    """All of it comes from the player's own view and actions, so it is safe to send to them."""
    view = state.view(player)
    zones = view["players"][player]["zones"]
    lines = [f"Your {name}: {', '.join(z['cards'])}" for name, z in zones.items() if z["cards"]]
    if view["is_over"]:
        lines.append(f"The game is over. Scores: {view['scores']}")
    elif moves := state.legal_actions(player):
        lines.append(view["prompt"] or "Your move:")
        lines += [f"  {state.decision_id} {move.key}" for move in moves]
    else:
        lines.append(f"Waiting for player {', '.join(map(str, view['waiting_for']))}")
    return "\n".join(lines)


def on_message(path: Path, player: int, message: str) -> list[tuple[int, str]]:
    """The private replies to one message: for whom, and what."""
    state = gamekit.restore(path.read_bytes())
    if player not in range(state.num_players):
        return [(player, "You are not in this game.")]
    if message == "look":
        return [(player, status(state, player))]
    told = [len(state.log(each)) for each in range(state.num_players)]
    try:
        if message == "timeout":
            state.apply(state.default_action(player), player=player)
        else:
            decision_id, _, move = message.partition(" ")
            state.apply(move, player=player, decision_id=decision_id)
    except gamekit.IllegalAction as refusal:
        return [(player, f"Refused: {refusal}")]
    store(path, state)
    return [
        (each, "\n".join([*map(str, state.log(each, since)), status(state, each)]))
        for each, since in enumerate(told)
    ]


def main(file: str, game: str = "kuhn_poker") -> None:
    path = Path(file)
    if not path.exists():
        store(path, gamekit.load(game).start())
    for line in sys.stdin:
        sender, _, message = line.strip().partition(" ")
        if not sender.isdecimal():
            print("Start with your number, as in `0 look`.")
            continue
        for player, text in on_message(path, int(sender), message):
            print(f"[to player {player}]\n{text}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except (gamekit.GamekitError, OSError) as error:
        sys.exit(str(error))
