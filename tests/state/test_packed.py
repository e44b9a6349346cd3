"""Tapes give back what was put on them, and a log is read from its end."""

import random
import tracemalloc

import pytest

import gamekit
from gamekit.runtime import log, packed, recorder
from gamekit.runtime.trace import Move
from tests.state.small_games import everything, named, play, played


@pytest.mark.parametrize("room", [0, 12, 50_000])
def test_a_list_and_its_shorter_selves_hold_their_items_however_full_the_book(room, monkeypatch):
    monkeypatch.setattr(packed, "_MOST_CODES", room)
    luck, book, lists = random.Random(room), packed.Codebook(), [(packed.PackedList(), [])]
    for _ in range(60):
        shorter, held = luck.choice(lists[-3:])
        chances = [tuple(luck.choices("abc", k=luck.randrange(4))) for _ in range(3)]
        more = [Move(0, "go", chance, luck.randrange(4)) for chance in chances[luck.randrange(4) :]]
        longer = shorter.extended(book, more)
        assert longer.since(shorter.end) == more
        lists.append((longer, held + more))
    for each, held in lists:
        assert (list(each), list(reversed(each)), bool(each)) == (held, held[::-1], bool(held))
    assert len(book.values) <= room


def test_a_game_is_told_alike_when_its_book_fills(monkeypatch):
    def told():
        state = gamekit.load("free_parking").start(3, seed=1)
        for position in play(state, random.Random(1), 150):
            position.view(0)
        return everything(state), everything(gamekit.restore(state.save())), state.save()

    expected = told()
    monkeypatch.setattr(packed, "_MOST_CODES", 60)
    monkeypatch.setattr(recorder, "_MOST_UNPACKED", 7)
    assert told() == expected


@pytest.mark.parametrize("name", ["hearts", "free_parking", "private reveal"])
def test_a_log_from_any_point_is_the_end_of_the_whole(name):
    state = played(named(name).start(seed=1), random.Random(1), 15)
    world = played(state.determinize(0, seed=1), random.Random(2), 10)
    for each, viewer in [(state, 0), (state, None), (world, 0), (world, 1)]:
        whole = each.log(viewer)
        for since in range(len(whole) + 2):
            assert each.log(viewer, since) == whole[since:]


def long_game(moves):
    game = gamekit.load("free_parking", options={"target_points": 1200})
    return played(game.start(4, seed=1), random.Random(1), moves)


def test_the_latest_events_are_read_without_the_rest(monkeypatch):
    state, looked_at, begins_event = long_game(1_000), [], log._begins_event
    count = len(state.log(0))
    monkeypatch.setattr(log, "_begins_event", lambda r: looked_at.append(r) or begins_event(r))
    assert len(state.log(0, since=count - 3)) == 3
    assert count > 1_000 and 3 <= len(looked_at) < 30


def test_a_move_is_remembered_in_a_few_bytes():
    trace = long_game(2_000)._trace()
    book, records, moves = trace.context.codebook, list(trace.records), list(trace.moves)
    tracemalloc.start()
    try:
        kept = log.RecordList().extended(book, records), packed.PackedList().extended(book, moves)
        taken = tracemalloc.take_snapshot().filter_traces(
            [tracemalloc.Filter(True, packed.__file__)]
        )
    finally:
        tracemalloc.stop()
    assert all(kept) and 2 * len(moves) < sum(each.size for each in taken.traces) < 12 * len(moves)
