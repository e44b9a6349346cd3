"""All that play changes: fields, zones, seats, whose turn it is, and luck."""

import copy

from gamekit import limits
from gamekit.ir.generator import Generator
from gamekit.model.lists import ListType, item_type
from gamekit.model.nouns import BOOL, NO_NUMBER, NONE, NUMBER, Fact


class Fault(Exception):
    def __init__(self, code, node):
        super().__init__(code, node.place.span.line)


class Pile:
    """One zone. From the bottom: cards with a place, cards in no order, and more with a place."""

    def __init__(self, position, zone, index):
        self.position, self.zone, self.index = position, zone, index
        self.under, self.loose, self.over = [], [], []
        cards = zone.region.initial[index]
        (self.over if zone.arrangement == "ordered" else self.loose).extend(cards)

    def cards(self):
        return [*self.under, *sorted(self.loose), *self.over]

    def emptied(self):
        cards, self.under, self.loose, self.over = self.cards(), [], [], []
        return cards

    def shuffle(self):
        self.loose = self.emptied()
        self.show_top()

    def show_top(self):
        card = self.top() if self.zone.shows_top and self.cards() else None
        if card is not None and self.zone.is_spread:
            self.position.fields[self.position.nouns.face_up][card] = True

    def any_loose(self):
        return self.position.pick(f"pile {self.zone.name}", sorted(self.loose))

    def top(self):
        source = self.zone.refill_from
        if source and not self.cards():
            index = 0 if source.scope == "table" else self.index
            self.loose = self.position.piles[source][index].emptied()
            for card in self.loose:
                self.position.clear_state(card)
        if self.loose and not self.over:
            self.over.append(self.take(self.any_loose()))
        return next(reversed(self.cards()), None)

    def take(self, card, is_first=False):
        """The topmost copy, or the first."""
        if is_first:
            part = self.under if card in self.under else self.over
            return part.pop(part.index(card))
        part = next(part for part in (self.over, self.loose, self.under) if card in part)
        return part.pop(len(part) - 1 - part[::-1].index(card))

    def put(self, card, under, source):
        if source.zone is not self.zone:
            self.position.clear_state(card)
        if under:
            self.under.insert(0, card)
        else:
            (self.loose if self.zone.arrangement == "bag" else self.over).append(card)

    def deal(self, count, target, under):
        for _ in range(count):
            is_plain = self.zone.arrangement == "bag"
            card = self.any_loose() if is_plain and self.loose else self.top()
            if card is None:
                return
            target.put(self.take(card), under, self)

    def move_all(self, target, under):
        # A plain zone would forget the order of the draws, so no luck is spent on them.
        if self.zone.arrangement == "shuffled" and target.zone.arrangement != "bag":
            self.deal(len(self.cards()), target, under)
            return
        for card in self.emptied()[:: -1 if under else 1]:
            target.put(card, under, self)

    def swap(self, other):
        mine = self.under, self.loose, self.over
        self.under, self.loose, self.over = other.under, other.loose, other.over
        other.under, other.loose, other.over = mine
        for pile in (self, other):
            for card in pile.cards() if self.zone is not other.zone else ():
                self.position.clear_state(card)
            pile.show_top()


class Cell:
    """One owner's field. Faults point at `node`."""

    def __init__(self, position, field, index, node):
        self.values, self.field, self.index, self.node = position.fields[field], field, index, node
        self.position = position
        self.exists = field.holders is None or index in field.holders

    def get(self):
        if not self.exists and self.field.type is NUMBER:
            raise Fault("no-such-field", self.node)
        return self.values[self.index]

    def set(self, value):
        if not self.exists:
            raise Fault("no-such-field", self.node)
        low, high = self.field.region.low, self.field.region.high
        is_a_list = isinstance(value, list)
        if is_a_list and len(value) > self.field.region.capacity:
            raise Fault("too-big", self.node)
        numbers = (value if is_a_list else [value]) if item_type(self.field.type) is NUMBER else []
        if not all(low <= each <= high for each in numbers):
            has_range = (low, high) != (-limits.MAX_NUMBER, limits.MAX_NUMBER)
            raise Fault("out-of-range" if has_range else "overflow", self.node)
        if self.field.scope == "card" and value != self.values[self.index]:
            pile = self.position.pile_with(self.index, self.node)
            if pile is None or pile.zone.arrangement == "shuffled":
                raise Fault("not-there", self.node)
        self.values[self.index] = value

    def swap(self, other):
        mine, theirs = self.get(), other.get()
        self.set(theirs)
        other.set(mine)


class Position:
    def __init__(self, nouns, player_count, seed):
        self.nouns, self.seed, self.streams = nouns, seed, {}
        # As each turn began: the board, and whose turn it was.
        self.boards = []
        self.everyone = range(player_count)
        self.seats, self.eliminated, self.direction = list(self.everyone), set(), 1
        self.turn, self.round, self.active, self.named_next = 0, 1, 0, None
        self.fields = {
            field: [self.declared(field.type, first) for first in field.region.initial]
            for field in nouns.fields
        }
        self.piles = {
            zone: [Pile(self, zone, index) for index in range(len(zone.region.initial))]
            for zone in nouns.zones
        }

    def declared(self, type, value):
        """A value that the spec gives. One who is not playing is none, and so are their pieces."""
        if isinstance(type, ListType):
            return [self.declared(type.item, each) for each in value]
        if type is BOOL:
            return bool(value)
        if value == (NO_NUMBER if type is NUMBER else NONE):
            return None
        each = {self.nouns.player: 1} | {pieces.type: pieces.count for pieces in self.nouns.pieces}
        return None if type in each and value // each[type] not in self.everyone else value

    def index(self, noun, owner):
        """Which of a field's values, or of a zone's piles, is this owner's."""
        if noun.scope == "table":
            return 0
        return self.seats.index(owner) if noun.scope == "seat" else owner

    def pile(self, zone, owner):
        return self.piles[zone][self.index(zone, owner)]

    def pile_with(self, card, node):
        if self.nouns.cards[card].count and not self.nouns.cards[card].is_individual:
            raise Fault("not-there", node)
        piles = (
            pile
            for zone, each in self.piles.items()
            for pile in (each[: len(self.everyone)] if zone.scope in ("player", "seat") else each)
        )
        return next((pile for pile in piles if card in pile.cards()), None)

    def alike(self, one, other):
        """A face equals each of its copies."""
        faces = [None if card is None else self.nouns.cards[card].face for card in (one, other)]
        return one in (other, faces[1]) or faces[0] == other

    def clear_state(self, card):
        for field in self.nouns.card_state:
            self.fields[field][card] = self.declared(field.type, field.region.initial[card])

    def pick(self, stream, things):
        if stream not in self.streams:
            self.streams[stream] = Generator(self.seed, stream)
        return things[self.streams[stream].below(len(things))]

    def saved(self):
        piles = [pile for each in self.piles.values() for pile in each]
        lists = [*self.fields.values(), self.seats]
        plain = (self.direction, self.named_next, set(self.eliminated))
        parts = [(pile, [*pile.under], [*pile.loose], [*pile.over]) for pile in piles]
        return plain, [(each, copy.deepcopy(each)) for each in lists], parts

    def put_back(self, saved):
        (self.direction, self.named_next, self.eliminated), lists, piles = saved
        for each, items in lists:
            each[:] = items
        for pile, *parts in piles:
            pile.under, pile.loose, pile.over = parts

    def board(self):
        """Pieces of one owner and sort are not told apart."""
        nouns = self.nouns
        fields = [field for field in self.fields if not field.region.secret]
        found = [
            self.fields[f]
            for f in fields
            if f.scope == "space" or (f.scope != "piece" and nouns.is_position(f))
        ]
        zones = [z for z in nouns.zones if z.scope == "space" and z.seen_by == "everyone"]
        found += [pile.cards() for zone in zones for pile in self.piles[zone]]
        for pieces in nouns.all_pieces:
            type, sorts = pieces.type, [sort.name for sort in pieces.sorts]
            facts = [
                a.table.values
                for n, a in type.attributes.items()
                if isinstance(a, Fact) and n != "number"
            ]
            state = [self.fields[field] for field in fields if field.owner is type]
            found.append(sorted(map(repr, zip(sorts, *facts, *state, strict=True))))
        return repr(found)

    # --- Players

    def is_out(self, player):
        sits_out = any(self.fields[field][player] for field in self.nouns.sitting_out)
        return sits_out or player in self.eliminated

    def still_in(self, players):
        return (player for player in players if not self.is_out(player))

    def team(self, player):
        return player % self.nouns.teams if self.nouns.teams else player

    def round_from(self, player, step):
        seat, count = self.seats.index(player), len(self.seats)
        return [self.seats[(seat + n * step) % count] for n in range(count)]

    def beside(self, player, step):
        return next(self.still_in(self.round_from(player, step)[1:]), player)

    def next_player(self):
        if self.named_next is None and self.turn > 0:
            return self.beside(self.active, self.direction)
        named = self.named_next or 0
        return self.beside(named, self.direction) if self.is_out(named) else named
