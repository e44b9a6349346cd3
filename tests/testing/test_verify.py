"""Every check of `verify` fails on some broken input, and its scenario fails in the same way."""

import pytest

import gamekit
from gamekit.backends import native
from gamekit.backends.machines import RulesFault
from gamekit.ir import build
from gamekit.lower import zones
from gamekit.model.program import Fault
from gamekit.runtime import log, policies, trace, views
from gamekit.runtime.detail import Detail
from gamekit.runtime.packed import Codebook
from gamekit.testing import read_scenarios, verify


def variant(write, change):
    return write("broken.yaml", f"gamekit: 1\nextends: pocket.yaml\n{change}\n")


def fails_again(write, found):
    """The number of moves in the scenario."""
    with pytest.raises(AssertionError) as failed:
        read_scenarios(write("out/found.yaml", found.scenario("out")))[0].run()
    again = failed.value.diagnostic
    assert (again.code, again.message) == (found.failure.code, found.failure.message)
    assert again.span.line == found.failure.span.line
    return found.scenario().count("- {p")


def test_a_sound_game_passes_at_each_player_count(folder):
    told = []
    found = verify("pocket.yaml", games=20, progress=told.append)
    assert (found.failure, found.scenario(), found.native_unavailable) == (None, None, None)
    assert (found.games, found.ends, found.never_fired) == (20, {"target_reached": 20}, ())
    assert told == list(range(1, 21))


# The change, the failure's code and words, and the fewest moves that show it.
BROKEN_SPECS = {
    "invariant": ("invariants: {modest: p1.points < 6}", "invariant", "`modest`", 4),
    "invariant at the start": ("invariants: {never: false}", "invariant", "`never`", 0),
    "one player count": ("invariants: {two: player_count == 2}", "invariant", "`two`", 0),
    "fault in a rule": ("after: {gem: me.points -= 9}", "out-of-range", "`points`", 1),
    "fault in the setup": ("after: {setup: me.points -= 1}", "out-of-range", "`points`", 0),
    "nobody can move": (
        "instead:\n  turn: |\n    if p0.points == 0:\n      as_usual()",
        "dead-end",
        "nothing changes after turn 1",
        1,
    ),
    "moves do nothing": (
        "before:\n  turn: |\n    if p0.points > 0:\n      ask me to nay\n      end turn",
        "dead-end",
        "nothing changes after turn 1",
        1,
    ),
    "a hand shows in the moves": (
        "only_if: {vote: penny in next_player.hand}",
        "leak",
        "whether `vote` is offered",
        0,
    ),
    "a secret field shows in the moves": (
        "only_if: {vote: next_player.wish != 2}",
        "leak",
        "whether `vote` is offered",
        1,
    ),
    "a hand shows in a prompt": (
        'instead:\n  vote: ask me to aye, nay saying "{next_player.hand}?"',
        "leak",
        "in `prompt`",
        1,
    ),
}
# One of each kind of failure.
QUICK = ("invariant", "fault in a rule", "nobody can move", "a hand shows in the moves")


@pytest.mark.parametrize(
    "fault",
    [pytest.param(each, marks=[pytest.mark.slow] * (each not in QUICK)) for each in BROKEN_SPECS],
)
def test_a_broken_spec_gives_the_shortest_scenario(write, fault):
    change, code, words, moves = BROKEN_SPECS[fault]
    found = verify(variant(write, change))
    assert found.failure.code == code and words in found.failure.message
    assert fails_again(write, found) == moves


@pytest.mark.parametrize("code", ["me.cash += 1", "take_cash(me, 1)"])
def test_a_broken_invariant_names_the_variants_line_and_a_way_out(write, code):
    text = f"gamekit: 1\nextends: monopoly_junior\nafter:\n  roll_again: {code}\n"
    help = verify(write("tips.yaml", text)).failure.help
    assert help.startswith(f"`{code}` (tips.yaml:4) has just changed")
    assert verify(write("tips.yaml", text + help.split("`")[-2]), games=3).failure is None


def test_a_variants_own_invariant_names_the_games_line_and_is_not_to_be_removed(write):
    help = verify(variant(write, "invariants: {modest: p1.points < 6}")).failure.help
    assert "(pocket.yaml:" in help and "remove" not in help


def test_a_long_wait_for_a_six_is_no_dead_end(write):
    change = "turn_limit: 20\ninstead:\n  turn: me.points += roll_die(1000) / 1000"
    found = verify(variant(write, change), games=3)
    assert (found.failure, found.ends) == (None, {"turn_limit": 3})


def test_a_fault_in_a_metric_is_the_specs_and_not_the_engines(write):
    found = verify(variant(write, "metrics: {odd: 1 / (player_count - 2)}"))
    assert found.failure.code == "divide-by-zero"
    fails_again(write, found)


def lose_cards(patch):
    put = zones._put
    patch.setattr(
        zones, "_put", lambda c, ref, *a, **k: ref.zone.name == "spent" or put(c, ref, *a, **k)
    )


def offer_nothing(patch):
    patch.setattr(gamekit.State, "legal_actions", lambda state, player=None: [])


def show_every_zone(patch):
    honest = views.Viewer._zone

    def zone(viewer, zone, index):
        cards = [viewer.nouns.card.keys[each] for each in viewer.cells[zone.region.start + index]]
        return honest(viewer, zone, index) | {"cards": cards}

    patch.setattr(views.Viewer, "_zone", zone)


def show_every_field(patch):
    patch.setattr(views, "sees", lambda seers, viewer: True)


def log_everything(patch):
    patch.setattr(log, "sees", lambda seers, viewer: True)


def log_every_field(patch):
    events = trace.events

    def told(record):
        return record._replace(seers=-1) if record.kind == "set" else record

    def careless(program, names, story, since):
        retold = [(log.RecordList().extended(Codebook(), map(told, part)), n) for part, n in story]
        return events(program, names, retold, since)

    patch.setattr(trace, "events", careless)


def seed_natively_otherwise(patch):
    seed = policies.Policies.seed
    patch.setattr(policies.Policies, "seed", lambda self, code, _, n: seed(self, code, 5, n))


def natively_at_the_end(change):
    def sabotage(patch):
        finish = Detail.finish

        def wrong(detail, code):
            change(detail, code, lambda: finish(detail, code))

        patch.setattr(Detail, "finish", wrong)

    return sabotage


@natively_at_the_end
def score_natively_otherwise(detail, code, finish):
    finish()
    detail.results.write(code, "score 1", 777)


@natively_at_the_end
def empty_a_zone_natively(detail, code, finish):
    finish()
    code.store(detail.program.nouns.zones[0].region, build.EMPTY)


def stop_natively(patch):
    def run(machine, function):
        raise RulesFault(Fault("odd", "no reason", None))

    patch.setattr(native.NativeMachine, "run", run)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sabotage", "code", "words"),
    [
        (lose_cards, "cards-not-conserved", "and now"),
        (offer_nothing, "dead-end", "no legal move"),
        (show_every_zone, "leak", ".zones."),
        (show_every_field, "leak", ".state.wish"),
        (log_everything, "leak", "tells of `pile`"),
        (log_every_field, "leak", "tells of `wish`"),
        (seed_natively_otherwise, "engines-differ", "the number of"),
        (score_natively_otherwise, "engines-differ", "the scores"),
        (empty_a_zone_natively, "engines-differ", "`pile`"),
        (stop_natively, "engines-differ", "only the native engine stops"),
    ],
)
def test_a_broken_engine_is_caught(write, monkeypatch, sabotage, code, words):
    """No spec can fail these checks."""
    sabotage(monkeypatch)
    found = verify("pocket.yaml")
    assert found.failure.code == code and words in found.failure.message
    assert fails_again(write, found) <= 1


def test_the_scenario_keeps_options_and_house_rules_and_is_repeatable(write):
    rule = variant(write, "invariants: {modest: p0.points != 6 or turn_number > 2}")
    settings = {"options": {"doubled": "yes"}, "house_rules": [rule], "seed": 4}
    found = verify("pocket.yaml", **settings)
    assert "with: [broken.yaml]\nset: {doubled: true}\n" in found.scenario()
    assert fails_again(write, found) == 1
    assert verify("pocket.yaml", **settings).scenario() == found.scenario()


def test_what_never_fired_is_listed_by_line(write):
    change = """\
cards:
  deck:
    cursed: {do: gain(1)}
    gone: {count: 0, do: gain(1)}
  box:
    marble:
spaces:
  attic: {do: gain(1)}
zones: {shelf: {holds: box, seen_by: everyone}}
only_if: {spend: card != cursed}
actions:
  boast: {when: me.points > 99, offered_with: roll}
rules:
  bonus: gain(1)
  counted: count(shelf)
invariants: {shelved: counted() == 1}
after:
  roll: |
    if me.points > 99:
      bonus()
      follow(attic)
ends: {jackpot: {when: me.points > 99}}"""
    found = verify(variant(write, change), games=20)
    assert [(each.span.file, each.span.line, each.message) for each in found.never_fired] == [
        ("broken.yaml", 5, "the card `cursed` never took effect"),
        ("broken.yaml", 8, "the card `marble` was never drawn or moved"),
        ("broken.yaml", 10, "the space `attic` never took effect"),
        ("broken.yaml", 14, "the action `boast` was never played"),
        ("broken.yaml", 16, "the rule `bonus` never ran in play"),
        ("broken.yaml", 24, "the end `jackpot` was never reached"),
    ]


def test_a_rule_that_was_replaced_is_not_listed(write):
    change = "instead: {gain: me.points += amount}"
    assert verify(variant(write, change), games=20).never_fired == ()


def test_without_the_native_engine_the_rest_is_checked_and_it_says_so(folder, monkeypatch, cli):
    def missing(stack_bytes):
        raise native.NativeUnavailable("not here")

    monkeypatch.setattr(native, "_engine", missing)
    status, output, errors = cli("verify", "pocket.yaml", "--games", "2")
    assert status == 0 and "No failure in 2 games" in output
    assert "the engines were not compared: not here" in errors


@pytest.mark.parametrize("games", [0, -1, 1.5, True, "3"])
def test_a_bad_number_of_games_is_refused(games):
    with pytest.raises(gamekit.GamekitError, match="whole number"):
        verify("pig", games=games)


def test_a_game_with_no_decisions_is_shortened_by_its_dice(write):
    change = "instead: {turn: gain(roll_die(6))}\ninvariants: {close: p0.points - p1.points < 3}"
    found = verify(variant(write, change), options={"target": 6})
    assert "dice: 6\n" in found.scenario()
    assert fails_again(write, found) == 0


@pytest.mark.parametrize("seen_by", ["everyone", "owner"])
def test_a_score_that_faults_before_the_end_is_the_specs_fault(write, seen_by):
    rules = f"""\
gamekit: 1
player: {{tries: {{min: 0, max: 9, seen_by: {seen_by}}}}}
turn: ask me to go
actions: {{go: me.tries += 1}}
score: 12 / me.tries
ends: {{over: {{when: turn_number == 3}}}}
"""
    found = verify(write("average.yaml", rules), games=1)
    assert (found.failure.code, found.failure.span.line) == ("divide-by-zero", 5)
    assert fails_again(write, found) == 0


def test_a_rule_that_is_only_tried_is_not_said_to_have_never_run(write):
    change = """rules:
  boost: lift()
  lift: me.points += 1
  idle: me.points += 2
strategies: {keen: {roll: "would(boost(), me.points)"}}"""
    found = verify(variant(write, change), games=1)
    assert [each.message for each in found.never_fired if "rule" in each.message] == [
        "the rule `idle` never ran in play"
    ]
