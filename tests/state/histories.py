"""Every history of a small game, to say what a viewer can and cannot tell apart.

It uses only play, views and logs, and none of the code that makes worlds.
"""

import random
from collections import defaultdict


def secrets(state):
    """All that a world guesses, apart from what the waiting rules hold."""
    nouns = state.game._program.nouns
    return tuple(
        tuple(state._read(noun.region))
        for noun in nouns.secret_nouns
        if getattr(noun, "scope", "") != "card"
    )


def told(state, viewer):
    """Card by card, since with manual chance each draw is an event of its own."""
    for event in state.log(viewer):
        if event.kind == "move":
            yield from ((event.from_, event.to, card) for card in event.what or [0] * event.amount)
        else:
            yield str(event)


def sight(state, viewer, earlier):
    """All that the viewer has been given so far. A position that looks the same adds nothing."""
    moves = [] if viewer is None else [each.key for each in state.legal_actions(viewer)]
    now = repr((state.view(viewer), [*told(state, viewer)], sorted(moves)))
    return earlier if earlier[-1:] == (now,) else (*earlier, now)


def answered(seen, viewer, player, action):
    """An answer that waits for the others' is not yet in the log, but its giver knows it."""
    return (*seen, action.key) if player == viewer is not None else seen


def every_history(game, viewer, decisions):
    """For each run of sights, the secrets of every history of that many decisions that gives it."""
    found = defaultdict(set)

    def go(state, seen, left):
        if not state.is_chance:
            seen = sight(state, viewer, seen)
            found[seen].add(secrets(state))
        if not state.is_over and (left or state.is_chance):
            for player in state.waiting_for or [None]:
                for action in state.legal_actions(player):
                    after = state.copy()
                    after.apply(action, player=player)
                    go(after, answered(seen, viewer, player, action), left - (not state.is_chance))

    go(game.start(seed=0, manual_chance=True), (), decisions)
    return found


def positions(game, viewer, decisions, seeds, manual_chance=False):
    """Positions of random play, each with its run of sights."""
    for seed in seeds:
        luck, seen, left = random.Random(seed), (), decisions
        state = game.start(seed=seed, manual_chance=manual_chance)
        while True:
            if not state.is_chance:
                seen, left = sight(state, viewer, seen), left - 1
                yield state, seen
            if state.is_over or (left < 0 and not state.is_chance):
                break
            player = luck.choice(state.waiting_for or [None])
            action = luck.choice(state.legal_actions(player))
            state.apply(action, player=player)
            seen = answered(seen, viewer, player, action)


def dealt(state, viewer, wanted):
    """The secrets of enough worlds to meet all that are wanted, and to give others their chance."""
    found = set()
    for seed in range(200 * len(wanted) + 500):
        found.add(secrets(state.determinize(viewer, seed=seed)))
        if found >= wanted and seed > 3 * len(wanted) + 10:
            break
    return found
