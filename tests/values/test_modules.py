"""`uses`: what is merged, what gives way, and what goes wrong."""

import pytest

import gamekit
from gamekit.spec import dump, read_file

BANK = """
gamekit: 1
module: true
options: {wage: 2, fine: 5}
types: {coin: [gold, silver], weather: [rain]}
player: {cash: 0, debts: 0, purse: {for_each: coin}}
actions:
  work: earn(wage)
rules:
  earn(amount): |
    me.cash += amount + bonus()
    me.purse[gold] += 1
  bonus: 0
  punish: me.debts += fine + something_that_this_game_lacks
story:
  earn: "{me} earn[s] {amount}"
  punish: "{me} pay[s]"
"""
GAME = "gamekit: 1\nuses: [./lib/bank.yaml]\nturn: ask me to work\nscore: me.cash\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    write("lib/bank.yaml", BANK)
    return write


def cash_after_work(game):
    state = game.start(seed=1)
    state.apply("work")
    return state.scores[0]


def refusal(path):
    with pytest.raises(gamekit.SpecError) as raised:
        gamekit.load(path)
    (found,) = raised.value.diagnostics
    return found


def test_only_what_the_game_uses_is_merged_and_a_save_holds_it(write):
    path = write("game.yaml", GAME)
    game, shown = gamekit.load(path), dump(read_file(path).tree)
    state = game.start(seed=1)
    state.apply("work")

    assert not game.warnings
    assert "Red earns 2" in str(state.story(1)[-2])
    assert not any(word in shown for word in ("punish", "fine", "debts", "weather", "uses"))
    assert cash_after_work(gamekit.loads(shown)) == 2
    (path.parent / "lib/bank.yaml").unlink()
    assert gamekit.restore(state.save()).scores == state.scores


@pytest.mark.parametrize(
    ("more", "cash"),
    [
        ("rules: {bonus: 10}", 12),
        ("set: {wage: 7}", 7),
        ("instead: {bonus: as_usual() + 1}", 3),
        ("after: {earn: me.cash += fine}", 7),
        ("actions: {bonus: me.cash += 1, work: ask me to bonus, never: {when: false}}", 0),
    ],
)
def test_a_game_or_a_variant_can_change_a_module(write, more, cash):
    write("game.yaml", GAME)
    assert cash_after_work(gamekit.load(write("own.yaml", GAME + more))) == cash
    variant = write("variant.yaml", f"gamekit: 1\nextends: game.yaml\n{more}")
    assert cash_after_work(gamekit.load(variant)) == cash


def test_a_name_that_is_mentioned_by_chance_gives_no_warning(write):
    game = write("game.yaml", GAME + "setup: |\n  let fine = 1\n  me.cash = fine\n")
    assert not gamekit.load(game).warnings


def test_a_module_that_two_others_use_comes_once(write):
    write("lib/shop.yaml", "gamekit: 1\nmodule: true\nuses: [bank.yaml]\nrules: {tip: earn(1)}")
    text = GAME.replace("[./lib", "[lib/shop.yaml, ./lib") + "setup: tip()"
    assert cash_after_work(gamekit.load(write("game.yaml", text))) == 3


@pytest.mark.parametrize(
    ("other", "code", "words"),
    [
        ("module: true\nrules: {bonus: 1}", "conflict", "another module has `bonus`"),
        ("module: true\nturn: ask me to pass", "misplaced", "cannot have `turn`"),
        ("module: true\nuses: [other.yaml]", "extends-cycle", "use each other"),
        ("module: true\nuses: [meld]", "unknown-spec", "did you mean `melds`"),
        ("module: true\ninvariants: {a: me.csh > 0}", "unknown-name", "did you mean `cash`"),
    ],
)
def test_a_mistake_is_reported_in_the_module(write, other, code, words):
    write("other.yaml", f"gamekit: 1\n{other}")
    found = refusal(write("game.yaml", GAME.replace(".yaml]", ".yaml, other.yaml]")))
    assert (found.code, found.span.file[-10:]) == (code, "other.yaml")
    assert words in f"{found.message} {found.help}"


def test_a_module_and_a_game_are_not_taken_for_one_another(write):
    game = write("game.yaml", GAME)
    assert refusal(game.parent / "lib/bank.yaml").code == "is-a-module"
    assert refusal(write("a.yaml", "gamekit: 1\nextends: lib/bank.yaml")).code == "is-a-module"
    assert refusal(write("b.yaml", GAME.replace("lib/bank", "game"))).code == "not-a-module"
    assert "uses: [melds]" in refusal("melds").help


def test_rules_given_as_text_can_use_only_shipped_modules():
    with pytest.raises(gamekit.SpecError) as raised:
        gamekit.loads(GAME)
    assert raised.value.diagnostics[0].code == "file-not-allowed"
    assert gamekit.loads("gamekit: 1\nuses: melds\nturn: ask me to pass").warnings == ()
