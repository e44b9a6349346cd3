"""Hypothesis strategies for any spec. This is the only module that needs Hypothesis."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any

from gamekit.errors import SpecError
from gamekit.extras import needs
from gamekit.model.nouns import BOOL, NUMBER, Option
from gamekit.runtime.interface import Game, SpecName, State, compiled
from gamekit.spec import read_file

with needs("testing"):
    from hypothesis import note, reject
    from hypothesis import strategies as st

_GAMES_KEPT = 64


def games(spec: SpecName, *, house_rules: Iterable[SpecName] = ()) -> st.SearchStrategy[Game]:
    """The spec with drawn options. They shrink towards the defaults."""
    document = read_file(spec, house_rules)
    options = compiled(Game(document)).program.nouns.options

    @functools.lru_cache(_GAMES_KEPT)
    def game_with(*changes: tuple[str, Any]) -> Game:
        return Game(document, dict(changes))

    @st.composite
    def drawn(draw: st.DrawFn) -> Game:
        changes = draw(
            st.fixed_dictionaries({}, optional={n: _values(o) for n, o in options.items()})
        )
        note(f"options: {changes}")
        try:
            return game_with(*sorted(changes.items()))
        except SpecError:
            # Each value is allowed, but the spec refuses them together.
            reject()

    return drawn()


def _values(option: Option) -> st.SearchStrategy[Any]:
    if option.type is BOOL:
        return st.booleans()
    if option.type is not NUMBER:
        return st.sampled_from(option.type.keys)
    # Where the spec sets no bound, stay near what its author had in mind.
    default = option.default
    low = min(default, max(default // 2, 1), 2 * default) if option.low is None else option.low
    high = max(2 * default, default + 1) if option.high is None else option.high
    return st.integers(low - default, high - default).map(lambda change: default + change)


def states(
    game: Game | st.SearchStrategy[Game], *, players: int | None = None, max_moves: int = 200
) -> st.SearchStrategy[State]:
    """A position that legal moves can reach. It shrinks towards the start of the game."""

    @st.composite
    def drawn(draw: st.DrawFn) -> State:
        rules = game if isinstance(game, Game) else draw(game)
        count = draw(st.sampled_from(rules.players)) if players is None else players
        seed, length = draw(st.integers(0, 2**32)), draw(st.integers(0, max_moves))
        state, moves = rules.start(count, seed=seed), list[str]()
        try:
            while len(moves) < length and not state.is_over:
                legal = state.legal_actions()
                action = legal[draw(st.integers(0, len(legal) - 1)) if legal[1:] else 0]
                moves.append(action.key)
                state.apply(action)
        finally:
            note(f"game.start({count}, seed={seed}), then: {moves}")
        return state

    return drawn()
