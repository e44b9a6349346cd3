"""Every draw from a shuffled pile is a randomised trial, whose odds are known.

A player's luck with a card is the copies that they drew, less the copies that the odds promised.
It averages nothing however much they draw and whoever leads, so it can go with winning only if
the card causes wins. The gain is luck times the win, and the weight is luck times the copies.

Cards that come with no decision or new turn between them count as one deal. Otherwise the last
cards of a pile that is dealt right out would seem worthless: their player would get them anyway.
"""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.nodes import Expr, Function, Stmt, Var, statements
from gamekit.model.nouns import Zone
from gamekit.model.program import Program
from gamekit.runtime.detail import faces
from gamekit.runtime.policies import Policies
from gamekit.runtime.results import ResultTable
from gamekit.runtime.strength.effects import WIN, Effects, holder, share_of_win

# One card, in a player's luck.
_CARD = 2**16
# What `source` holds, beside the player whose own pile it is.
_NO_DRAW, _TABLE = -2, -1


class Draws:
    def __init__(self, program: Program, results: ResultTable, policies: Policies, players: int):
        self.program, self.policies, self.players = program, policies, players
        nouns, add = program.nouns, results.layout.add
        kinds, self.face_of = faces(nouns)
        self.faces = len(kinds)
        self.effects = Effects(results, policies, "draws", self.faces)
        self.piles = {
            zone.region: zone
            for zone in nouns.zones
            # A card that is snatched from a hand, or from a player's open cards, is no draw.
            if zone.scope in ("table", "space")
            or zone.seen_by == "nobody"
            or zone.arrangement == "shuffled"
        }
        # Off during replays, which must add no luck.
        self.is_on = add("draws count", [0], 0, 1, given=True)
        # For each bot, about how often it wins. Any value gives the truth; a near one, sooner.
        self.usual = add("usual share of a win", [0] * len(policies.bots), 0, WIN, given=True)
        self.source = add("pile drawn from", [_NO_DRAW], _NO_DRAW, players, given=True)
        picks = [
            stmt
            for body in program.bodies.values()
            for stmt in statements(body)
            if stmt.op == "chance" and stmt.detail.detail is nouns.card
        ]
        # In a game that never draws from a pile, `random(deck)` stands for a draw.
        self.has_draws = any(stmt.detail.kind == "draw" for stmt in picks)
        room = max((stmt.args[3].capacity or 0 for stmt in picks), default=0)
        self.odds = add("cards that might have come", [()], 0, len(nouns.cards), room, given=True)
        self.start = add("first that might have come", [0], 0, room, given=True)
        self.stop = add("end of those that might have come", [0], 0, room, given=True)
        self.in_deal = add("players in this deal", [0] * players, 0, 1, given=True)
        self.is_dealing = add("a deal is open", [0], 0, 1, given=True)
        self.deal_luck, self.copies, self.luck, self.weight = (
            add(name, [0] * max(1, players * self.faces), given=True)
            for name in ("luck in this deal", "copies in this deal", "luck", "weight of luck")
        )
        self.dealt = results.counters("copies dealt from the table to a player", self.faces)
        events = [each.detail for each in program.events()]
        # A card that is turned up on the table is the turn's player's only if it acts, or if
        # no player ever holds one. A shared card, or one that restocks a market, is nobody's.
        self.counts_turned_up = any(
            site.kind == "follow" and site.detail is nouns.card for site in events
        ) or not any(s.kind == "put" and s.detail[0].scope in ("player", "seat") for s in events)
        self.credit, self.close = self._write_credit(), self._write_close()

    def begin(self, code: Builder) -> None:
        self.effects.clear(code)
        code.store(self.source, _NO_DRAW)
        code.store(self.is_on, 1)
        with code.range(0, self.players * self.faces) as n:
            for region in (self.deal_luck, self.copies, self.luck, self.weight):
                code.store(region, 0, n)

    def chanced(self, code: Builder, chance: Stmt) -> None:
        """Notes the odds. Who gets the card is told by the event that follows."""
        if chance.detail.detail is not self.program.nouns.card:
            return
        assert chance.target
        _, start, stop, cards = chance.args
        pile = self.piles.get(cards.detail) if chance.detail.kind == "draw" else None
        if not pile and (self.has_draws or cards.low < 0):
            return
        with code.when(load(self.is_on)):
            code.store(self.odds, cards)
            code.store(self.start, start)
            code.store(self.stop, stop)
            if pile:
                owner = holder(self.program, pile, cards.args[0])
                code.store(self.source, _TABLE if owner is None else owner)
            else:
                self._turned_up(code, lookup(self.face_of, build.item(cards, read(chance.target))))

    def noticed(self, code: Builder, event: Stmt) -> None:
        kind = event.detail.kind
        if kind == "turn":
            self.end_deal(code)
        elif kind in ("put", "fix"):
            with code.when(build.ne(load(self.source), _NO_DRAW)):
                self._received(code, event.detail.detail[0] if kind == "put" else None, event)
                code.store(self.source, _NO_DRAW)

    def _received(self, code: Builder, zone: Zone | None, event: Stmt) -> None:
        """Who is credited must be settled before the card is, or the trial would not be fair."""
        source = code.keep(load(self.source))
        face = code.keep(lookup(self.face_of, event.args[1]))
        if zone and (owner := holder(self.program, zone, event.args[0])):
            code.increase(self.dealt, build.eq(source, _TABLE), face)
            code.call(self.credit, owner, face)
            return
        with code.when(build.le(0, source)):
            code.call(self.credit, source, face)
        with code.otherwise():
            self._turned_up(code, face)

    def _turned_up(self, code: Builder, face: Expr) -> None:
        machinery = self.program.machinery
        if self.counts_turned_up:
            with code.when(build.lt(0, load(machinery.turn))):
                code.call(self.credit, load(machinery.active), face)

    def end_deal(self, code: Builder) -> None:
        with code.when(load(self.is_dealing)):
            code.call(self.close)

    def _write_credit(self) -> Function:
        code = Builder()
        player, face = Var(0, self.players - 1), Var(0, max(0, self.faces - 1))
        row = code.keep(build.mul(read(player), self.faces))
        count = code.keep(build.larger(build.sub(load(self.stop), load(self.start)), 1))
        # Rounding down takes the same from both sides, so that luck still averages exactly 0.
        part = code.keep(build.div(_CARD, count))
        with code.range(load(self.start), load(self.stop)) as place:
            other = lookup(self.face_of, build.item(load(self.odds), place))
            code.increase(self.deal_luck, build.sub(0, part), code.keep(build.add(row, other)))
        own = code.keep(build.add(row, read(face)))
        code.increase(self.deal_luck, build.mul(part, count), own)
        code.increase(self.copies, 1, own)
        code.store(self.in_deal, 1, read(player))
        code.store(self.is_dealing, 1)
        code.emit("return", 0)
        return Function("credit a draw", (player, face), code.block)

    def _write_close(self) -> Function:
        code = Builder()
        with code.range(0, self.players) as player, code.when(load(self.in_deal, player)):
            code.store(self.in_deal, 0, player)
            with code.range(0, self.faces) as face:
                n = code.keep(build.add(build.mul(player, self.faces), face))
                luck = code.keep(load(self.deal_luck, n))
                code.increase(self.luck, luck, n)
                code.increase(self.weight, build.mul(luck, load(self.copies, n)), n)
                code.store(self.deal_luck, 0, n)
                code.store(self.copies, 0, n)
        code.store(self.is_dealing, 0)
        code.emit("return", 0)
        return Function("end a deal", body=code.block)

    def finish(self, code: Builder) -> None:
        self.end_deal(code)
        code.store(self.is_on, 0)
        with code.range(0, self.players) as player:
            usual = load(self.usual, load(self.policies.seated, player))
            won = code.keep(
                build.sub(share_of_win(code, self.program, self.players, player), usual)
            )
            with code.range(0, self.faces) as face:
                n = code.keep(build.add(build.mul(player, self.faces), face))
                gain = build.div(build.add(build.mul(load(self.luck, n), won), WIN // 2), WIN)
                self.effects.add(code, player, face, code.keep(gain), load(self.weight, n))
