import pytest

from tests.bots.tables import choices, load, position, spec


def offering(actions, more=""):
    return spec(f"""
        players: 2
        player: {{points: 0}}
        turn: ask me to {", ".join(actions)}
        score: me.points
        turn_limit: 10
        actions: {{{", ".join(f"{name}: '{code}'" for name, code in actions.items())}}}
        {more}
    """).start()


def test_it_takes_the_best_score_on_average():
    state = offering({"small": "me.points += 2", "dice": "me.points += roll_die(20)"})
    assert choices("greedy", state) == {"dice"}


def test_it_harms_a_rival_only_when_that_costs_nothing():
    actions = {"wait": "me.points += 0", "harm": "next_player.points -= 5"}
    assert choices("greedy", offering(actions)) == {"harm"}
    assert choices("greedy", offering(actions | {"gain": "me.points += 1"})) == {"gain"}


def test_a_win_comes_before_points():
    state = offering({"win": "end won", "gain": "me.points += 9"}, "ends: {won: {winners: me}}")
    assert choices("greedy", state) == {"win"}


def test_without_a_score_it_takes_a_win_in_one():
    state = position(load("connect_four"), *["drop 2", "drop 5"] * 3)
    assert choices("greedy", state) == {"drop 2"}


def test_it_plays_a_simultaneous_choice_out_in_either_order():
    game = spec("""
        players: 2
        player: {points: 0}
        turn: ask players to take
        turn_limit: 3
        score: me.points
        actions:
          take: {choose: amount in 1 to 5, do: me.points += amount}
    """)
    assert choices("greedy", game.start(), 0) == choices("greedy", game.start(), 1) == {"take 5"}


def test_a_fault_in_an_imagined_move_is_not_raised():
    state = offering({"gain": "me.points += 1", "fail": "me.points = 1 / me.points"})
    assert choices("greedy", state) == {"gain"}


@pytest.mark.parametrize("bot", ["greedy", "search:20"])
def test_a_score_that_faults_in_an_imagined_world_is_not_raised(bot):
    game = spec("""
        players: 2
        player: {points: 0, shares: {min: 0, max: 1, seen_by: owner}}
        setup: |
          for p in players:
            p.shares = 1
        turn: ask me to gain, pass
        turn_limit: 1
        actions: {gain: me.points += 1}
        score: me.points / me.shares
        ends: {rich: {when: me.points > 0}}
    """)
    assert choices(bot, game.start()) == {"gain"}


@pytest.mark.parametrize("bot", ["greedy", "search:10"])
def test_it_sees_the_worth_of_a_move_in_steps(bot):
    game = spec("""
        players: 2
        player: {points: 0}
        turn: ask me to small, gather
        turn_limit: 2
        score: me.points
        actions:
          small: me.points += 1
          gather: {choose: 2 numbers in 3 to 9, do: me.points += sum(numbers)}
    """)
    assert choices(bot, game.start()) == {"gather"}
    assert choices(bot, position(game, "gather", "choose 3")) == {"choose 9"}


@pytest.mark.parametrize("bot", ["greedy", "search:10"])
@pytest.mark.parametrize(("gain", "expected"), [(5, "shout"), (-5, "pass")])
def test_it_interrupts_only_when_that_pays(bot, gain, expected):
    game = spec(f"""
        players: 2
        player: {{points: 0, has_shouted: false}}
        turn: ask me to wait
        turn_limit: 1
        score: me.points
        actions:
          wait:
          shout:
            any_time: true
            when: turn_number == 1 and me == p1 and not me.has_shouted
            do: |
              me.points += {gain}
              me.has_shouted = true
    """)
    assert choices(bot, game.start(), 1) == {expected}
