"""Plays a game again on the same seed, with one thing changed, and sees who then wins.

A fork is a roll, a draw or a decision that could have gone another way. A thing comes up when an
action is offered beside another, when a player comes to own a space, and when a player takes a
card from the table other than by drawing it. For a few of the things that came up, one of those
occasions is picked at random, and the game goes the other way at its fork: the action is taken
if it was not and passed over if it was, or something else is rolled, drawn or chosen.

A replay stands for all the occasions that were not picked, which is its weight.
"""

from __future__ import annotations

from gamekit.cells import Region, Table
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.generator import stream_key
from gamekit.ir.nodes import Expr, Function, Stmt, Var
from gamekit.model.nouns import Field, Nouns, Zone
from gamekit.model.program import Program
from gamekit.runtime.detail import faces
from gamekit.runtime.policies import Policies
from gamekit.runtime.results import ResultTable
from gamekit.runtime.strength.effects import WIN, Effects, holder, share_of_win

MOST_REPLAYS = 4
# In `target`: this is the first playing, in which nothing is changed.
_NOT_A_REPLAY = -1
# Where the card that is on the move came from.
_NEITHER, _TABLE, _PLAYER = range(3)


def owner_field(nouns: Nouns) -> Field | None:
    """What says who owns a space: `owner`, or else their first field that holds a player."""
    found = [each for each in nouns.fields if each.scope == "space" and each.type is nouns.player]
    found = [each for each in found if not each.entry_of]
    return min(found, key=lambda each: each.name != "owner", default=None)


class Replays:
    """Things are numbered with the actions first, then the spaces, then the cards."""

    def __init__(self, program: Program, results: ResultTable, policies: Policies, players: int):
        self.program, self.policies, self.players = program, policies, players
        nouns, blocks, add = program.nouns, program.actions.blocks, results.layout.add
        self.actions = list(dict.fromkeys(block.move for block in blocks))
        numbers = [(self.actions.index(block.move), block.size) for block in blocks]
        self.action_of = Table(number for number, size in numbers for _ in range(size))
        kinds, self.face_of = faces(nouns)
        self.owner = owner_field(nouns)
        self.first_space = len(self.actions)
        self.first_card = self.first_space + len(nouns.spaces)
        self.size = size = self.first_card + len(kinds)
        self.effects = Effects(results, policies, "replays", size)

        def cell(name: str, count: int = 1) -> Region:
            return add(name, [0] * max(1, count), given=True)

        self.wanted = add("replays of each game", [0], 0, MOST_REPLAYS, given=True)
        self.stream, self.forks = cell("the experiment's luck"), cell("forks so far")
        self.occasions, self.fork_of = cell("occasions", size), cell("fork picked", size)
        self.player_of = add("player picked", [0] * max(1, size), 0, players - 1, given=True)
        self.offered_at, self.clock = cell("last offered", size), cell("decisions in all games")
        self.target, self.thing = cell("fork to change"), cell("thing to change")
        # 1 if the first playing had the thing, -1 if the replay has it, and 0 if both do.
        self.sign = add("which playing had it", [0], -1, 1, given=True)
        self.source = add("where the card came from", [0], _NEITHER, _PLAYER, given=True)
        self.open_zones = [zone for zone in nouns.zones if zone.scope in ("table", "space")]
        self.faces = len(kinds)
        # A card that a player lays on the table and then gets back is not gained.
        self.lent = cell("cards that players laid there", len(self.open_zones) * self.faces)
        self.is_drawn = add("the card was drawn", [0], 0, 1, given=True)
        self.first_wins = cell("wins in the first playing", players)
        self.got = results.counters("times that each came up", self.effects.groups * size)
        self.came_up = self._write_came_up()

    def begin(self, code: Builder, seed: Expr) -> None:
        self.effects.clear(code)
        code.store(self.stream, build.mix(seed, stream_key("experiment")))
        code.store(self.target, _NOT_A_REPLAY)
        self._restart(code)
        with code.range(0, self.size) as thing:
            code.store(self.occasions, 0, thing)

    def _restart(self, code: Builder) -> None:
        for region in (self.forks, self.source, self.is_drawn):
            code.store(region, 0)
        with code.range(0, len(self.open_zones) * self.faces) as n:
            code.store(self.lent, 0, n)

    def _below(self, code: Builder, count: Expr) -> Expr:
        return code.chance(load(self.stream), 0, count, None)

    def _is_target(self) -> Expr:
        return build.eq(load(self.forks), load(self.target))

    def _write_came_up(self) -> Function:
        code, thing, player = Builder(), Var(0, max(0, self.size - 1)), Var(0, self.players - 1)
        n = read(thing)
        with code.when(build.eq(load(self.target), _NOT_A_REPLAY)):
            code.increase(self.occasions, 1, n)
            for place in self.effects.places(code, read(player), n):
                code.increase(self.got, 1, place)
            # Keeping the nth with one chance in n leaves them all equally likely.
            keeps = build.eq(self._below(code, code.keep(load(self.occasions, n))), 0)
            with code.when(keeps):
                code.store(self.fork_of, load(self.forks), n)
                code.store(self.player_of, read(player), n)
        with code.otherwise():
            same = build.and_(
                build.eq(load(self.thing), n), build.eq(load(self.player_of, n), read(player))
            )
            with code.when(build.and_(self._is_target(), same)):
                code.store(self.sign, 0)
        code.emit("return", 0)
        return Function("a thing came up", (thing, player), code.block)

    def chanced(self, code: Builder, chance: Stmt) -> None:
        assert chance.target
        if chance.detail.kind == "draw":
            code.store(self.is_drawn, 1)
        start = code.keep(chance.args[1])
        count = code.keep(build.sub(chance.args[2], start))
        with code.when(build.lt(1, count)):
            code.increase(self.forks)
            with code.when(self._is_target()):
                step = build.add(self._below(code, build.larger(build.sub(count, 1), 1)), 1)
                place = build.add(build.sub(read(chance.target), start), step)
                code.assign(
                    chance.target, build.add(start, build.mod(place, build.larger(count, 1)))
                )

    def decided(self, code: Builder, decide: Stmt, who: Expr) -> None:
        menu = decide.args[1]
        is_fork = build.and_(build.lt(0, load(self.wanted)), build.lt(1, build.length(menu)))
        if self.program.any_time:
            # Somebody else may have broken in, and then this player has yet to decide.
            is_fork = build.and_(is_fork, build.eq(load(self.program.machinery.asked), who))
        with code.when(is_fork):
            code.increase(self.forks)
            if self._actions_differ(menu):
                with code.when(build.eq(load(self.target), _NOT_A_REPLAY)):
                    self._note_offers(code, who, menu)
            with code.when(self._is_target()):
                self._decide_otherwise(code, decide, who)

    def _actions_differ(self, menu: Expr) -> bool:
        return len(set(self.action_of.values[max(0, menu.low) : menu.high + 1])) > 1

    def _note_offers(self, code: Builder, who: Expr, menu: Expr) -> None:
        first, mixed = (
            code.keep(lookup(self.action_of, build.item(menu, 0))),
            code.variable(0, 0, 1),
        )
        with code.each(menu) as id, code.when(build.ne(lookup(self.action_of, id), first)):
            code.assign(mixed, 1)
            code.emit("break")
        with code.when(read(mixed)):
            code.increase(self.clock)
            with code.each(menu) as id:
                action = code.keep(lookup(self.action_of, id))
                with code.when(build.ne(load(self.offered_at, action), load(self.clock))):
                    code.store(self.offered_at, load(self.clock), action)
                    code.call(self.came_up, action, who)

    def _decide_otherwise(self, code: Builder, decide: Stmt, who: Expr) -> None:
        """The bot takes what it likes best among the moves that go the other way."""
        assert decide.target
        menu, usual, thing = decide.args[1], code.keep(read(decide.target)), load(self.thing)

        def is_thing(id: Expr) -> Expr:
            return build.select(build.eq(lookup(self.action_of, build.larger(id, 0)), thing), 1, 0)

        is_action, had_it = code.keep(build.lt(thing, self.first_space)), code.keep(is_thing(usual))
        with code.when(build.and_(is_action, build.eq(had_it, 0))):
            code.store(self.sign, -1)
        others = code.new_list(menu.low, menu.high, menu.capacity or 0)
        with code.each(menu) as id:
            differs = build.or_(build.not_(is_action), build.ne(is_thing(id), had_it))
            with code.when(build.and_(build.ne(id, usual), differs)):
                code.emit("append", others, id)
        self.policies.pick(code, decide.target, who, others)

    def noticed(self, code: Builder, event: Stmt) -> None:
        kind, about, args = event.detail.kind, event.detail.detail, event.args
        if kind == "take" and about in self.open_zones:
            place = self._lent_place(code, about, args[1])
            was_lent = code.keep(build.lt(0, load(self.lent, place)))
            code.store(
                self.source,
                build.select(build.or_(was_lent, load(self.is_drawn)), _NEITHER, _TABLE),
            )
            code.increase(self.lent, build.select(was_lent, -1, 0), place)
        elif kind == "take":
            code.store(self.source, _PLAYER)
        elif kind == "put" and about[0] in self.open_zones:
            with code.when(build.eq(load(self.source), _PLAYER)):
                code.increase(self.lent, 1, self._lent_place(code, about[0], args[1]))
        elif kind == "put" and (player := holder(self.program, about[0], args[0])):
            card = build.add(lookup(self.face_of, args[1]), self.first_card)
            self._gained(code, build.eq(load(self.source), _TABLE), card, player)
        elif kind == "set" and self.owner and about is self.owner:
            is_new = build.and_(
                build.le(0, args[1]), build.ne(load(about.region, args[0]), args[1])
            )
            self._gained(code, is_new, build.add(args[0], self.first_space), args[1])
        if kind in ("take", "fix"):
            code.store(self.is_drawn, 0)

    def _lent_place(self, code: Builder, zone: Zone, card: Expr) -> Expr:
        row = self.open_zones.index(zone) * self.faces
        return code.keep(build.add(lookup(self.face_of, card), row))

    def _gained(self, code: Builder, test: Expr, thing: Expr, player: Expr) -> None:
        with code.when(build.and_(test, build.lt(0, load(self.forks)))):
            code.call(self.came_up, thing, player)

    def finish(self, code: Builder, play: Function, seed: Expr) -> None:
        """Called at the end of the first playing. `play` takes the seed, and plays the game."""
        with code.range(0, self.players) as player:
            code.store(
                self.first_wins, share_of_win(code, self.program, self.players, player), player
            )
        live = code.new_list(0, max(0, self.size - 1), max(1, self.size))
        with code.range(0, self.size) as thing, code.when(build.lt(0, load(self.occasions, thing))):
            code.emit("append", live, thing)
        count = code.keep(build.larger(build.length(live), 1))
        first = self._below(code, count)
        with code.range(0, build.smaller(build.length(live), load(self.wanted))) as n:
            thing = code.keep(build.item(live, build.mod(build.add(first, n), count)))
            code.store(self.thing, thing)
            code.store(self.target, load(self.fork_of, thing))
            code.store(self.sign, 1)
            self._restart(code)
            code.call(play, seed)
            player, sign = code.keep(load(self.player_of, thing)), code.keep(load(self.sign))
            again = share_of_win(code, self.program, self.players, player)
            change = build.mul(sign, build.sub(load(self.first_wins, player), again))
            # A thing is the less likely to be picked, the more others came up.
            weight = code.keep(
                build.mul(load(self.occasions, thing), build.larger(count, load(self.wanted)))
            )
            with code.when(build.ne(sign, 0)):
                gain = code.keep(build.mul(change, weight))
                self.effects.add(code, player, thing, gain, build.mul(weight, WIN))
