"""What the story says where the spec has no sentence: one line for a move, a deal or a trick."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile, zip_longest
from typing import NamedTuple

from gamekit.model.actions import ActionBlock
from gamekit.model.code import Written
from gamekit.model.english import is_a_condition, is_or_are, singular, zone_phrase
from gamekit.model.events import Event
from gamekit.model.nouns import (
    BOOL,
    NUMBER,
    Constant,
    Fact,
    Field,
    Type,
    phrase,
    with_unit,
)
from gamekit.model.phrases import PHRASES
from gamekit.present.sentences import Name, People, Piece, Verbatim
from gamekit.present.story_names import MOST_CARDS_NAMED, Naming, person

_MOST_OWN_CARDS_NAMED = 13
# A label that starts with one of these reads as a deed: "Play Ace" gives "Red plays Ace".
_VERBS = frozenset(
    "accept add advance ask attack bank bet bid block build buy call cast challenge check "  # noqa: SIM905
    "claim collect decline defend discard draw drop end exchange feed flip fold give guess hit "
    "hold jump keep knock lay lead mark meld move name offer pass pay pick place play push put "
    "raise refuse reroll rest roll run sell shoot stand stay steal stop swap take throw trade "
    "turn use vote wait".split()
)
_SLOT_OR_YOUR = re.compile(r"\{(\w+)\}|\b(your)\b")
_WHEN = {"setup": "", "turn": "", "turn_end": "end of turn", "round_end": "end of round"}


class Happening(NamedTuple):
    event: Event
    # The reader learns more from it than a spectator does.
    is_private: bool
    # Those that were running, outermost first.
    rules: tuple[Written, ...]
    field: Field | None = None
    # None if it is a secret which action it was.
    action: ActionBlock | None = None
    has_question: bool = False
    # It is a `say` that tells how something came out.
    is_an_outcome: bool = False
    # The cards that a swap has put in the reader's hand.
    received: tuple[int, ...] = ()


@dataclass
class Line:
    words: list[Piece]
    events: list[Event]
    # It says why the game has ended.
    is_why: bool = False
    # What it says if something comes of the move, and yet nothing else is told of it.
    failing_all: list[Piece] | None = None
    # For a move that says little: whether a line that follows says the same and more.
    is_repeated_by: Callable[[Line], bool] = lambda line: False

    @property
    def is_heading(self) -> bool:
        return bool(self.events) and self.events[0].kind == "turn"


class Defaults(Naming):
    def begin_move(self, active: int | None) -> None:
        self.active = active
        # The moves just told, each with what it names that has not yet been seen to happen.
        self.moves: list[tuple[Event, list[str]]] = []
        # Those who have done something in this move, since the turn began.
        self.doers: set[int | None] = set()

    def note(self, events: Iterable[Event]) -> None:
        """Follows whose doing the next events are."""
        for event in events:
            if event.kind == "turn":
                self.doers = {event.who}
            elif event.kind == "action" and event.what != "pass":
                self.doers.add(event.who)

    def lines(self, happenings: Sequence[Happening]) -> Iterator[Line]:
        """An event's teller is the method named for its kind, such as `_roll`.

        Each takes as many events from the front as one line can hold.
        """
        start = 0
        while start < len(happenings):
            first = happenings[start]
            rest = (happenings[n] for n in range(start + 1, len(happenings)))
            if first.event.kind == "end":
                reason = Name(self.wording.end_labels[first.event.what])
                yield Line(self.phrase("end", reason=reason), [], is_why=True)
            is_said = any(_carries_out(*move, first) for move in self.moves)
            line = [] if is_said else getattr(self, f"_{first.event.kind}")(first, rest)
            line = line if isinstance(line, Line) else Line(line, [first.event])
            start += len(line.events)
            self.note(line.events)
            yield self.by_a_card(line, first.rules)

    def by_a_card(self, line: Line, rules: Sequence[Written]) -> Line:
        """Says which card in play did it, if the line does not, and the card lies in the open."""
        card = _acting_card(rules)
        if card and not card.is_hidden and line.words and Name(card.carrier) not in line.words:
            # "Red draws a card (Ace)" would seem to name the card that is drawn.
            reason: list[Piece] = ["because of " * self._is_english("because"), Name(card.carrier)]
            line.words = self.phrase("because", change=line.words, reason=reason)
        return line

    # --- Turns and moves

    def _turn(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return self.phrase("turn", player=person(this.event.who), number=this.event.turn)

    def _commit(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return []

    def _action(self, this: Happening, rest: Iterator[Happening]) -> Line | list[Piece]:
        event, block, player = this.event, this.action, person(this.event.who)
        if block is None:
            # An army is drawn up in dozens of these.
            return self.phrase("secret_action", player=player) if event.turn else []
        keys = event.what.split()[1:]
        if block.name in ("pass", "done") and block.label == block.name.title():
            # Declining to react is no news.
            is_news = event.who == self.active or not self.wording.has_reactions
            words = self.phrase("pass", player=player) if is_news and block.name == "pass" else []
            if words and not self.wording.has_reactions and event.who != self.active:
                return words
            if block.name == "pass" and (this.has_question or not words):
                return Line([], [event], failing_all=self.phrase("pass", player=player))
            return words
        chosen = list(map(self._choice, (each.type for each in block.choices), keys))
        if block.name == "choose":
            if not event.turn and (step := next(rest, None)) and _equips_a_piece(step, keys[0]):
                return Line([], [event, step.event])
            words = [] if keys == ["?"] else self.phrase("action", player=player, move=chosen[0])
            return Line(
                words, [event], is_repeated_by=lambda x: _tells_of(x, player, *keys, *chosen)
            )
        self.moves.append((event, [each for key in keys for each in key.split("+")]))
        line, step = Line(self._deed(block, player, chosen), [event]), next(rest, None)
        if step and step.field and self.nouns.is_position(step.field) and step.event.of in keys:
            if step.event.to and step.event.to not in keys:
                space = self.named(self.nouns.space, step.event.to)
                line.words = self.phrase("move_to", move=line.words, space=space)
            line.events.append(step.event)
        if not keys:
            line.is_repeated_by = lambda other: _says_more(other, event)
        return line

    def _choice(self, type: Type, key: str) -> list[Piece]:
        if key == "none":
            return self.phrase("nothing")
        keys = key.split("+")
        if keys[1:] or key == "?":
            if "?" in keys:
                return self.counted(len(keys))
            return self.value(type, [type.keys.index(x) if type.keys else int(x) for x in keys])
        return [int(key)] if type is NUMBER else self.named(type, key)

    def _deed(self, block: ActionBlock, player: Piece, chosen: list[list[Piece]]) -> list[Piece]:
        slots = {each.name: value for each, value in zip(block.choices, chosen, strict=True)}
        verb = block.label.partition(" ")[0].lower()
        is_a_deed = verb in _VERBS and self._is_english("you", "action")
        words: list[Piece] = []
        for n, part in enumerate(_SLOT_OR_YOUR.split(block.label[len(verb) * is_a_deed :])):
            if part and n % 3 == 1:
                words += slots[part]
            elif part:
                words.append("[their|your]" if n % 3 and is_a_deed else Verbatim(part))
        unplaced = [value for name, value in slots.items() if f"{{{name}}}" not in block.label]
        for n, value in enumerate(unplaced):
            words += [", " if n else " ", *value]
        if not is_a_deed:
            return self.phrase("action", player=player, move=words)
        return [player, f" {verb}[{'es' if verb.endswith(('s', 'sh')) else 's'}]", *words]

    def _roll(self, this: Happening, rest: Iterable[Happening]) -> Line:
        who, is_setup = this.event.who, this.event.turn == 0 and self._is_english("roll")
        rolls = _run(this, rest, lambda e: e.kind == "roll" and (is_setup or e.who == who))
        words: list[Piece] = []
        throws = [[*each] for _, each in groupby(rolls, lambda roll: roll.who)]
        for n, throw in enumerate(throws):
            listed = Name(self.grammar.listed([str(each.amount) for each in throw]))
            numbers = listed if throw[1:] else throw[0].amount or 0
            words += [
                ", " * (n > 0),
                *self.phrase("roll", player=person(throw[0].who), numbers=numbers),
            ]
        return Line(self.phrase("in_setup", change=words) if is_setup else words, rolls)

    def _is_english(self, *phrases: str) -> bool:
        """A translation may be without the later phrases that these would go with."""
        return all(self.wording.phrases[each] == PHRASES[each] for each in phrases)

    def _say(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return [Verbatim(str(this.event))]

    # --- Cards

    def _move(self, this: Happening, rest: Iterator[Happening]) -> Line:
        first, moves = this.event, [this.event]
        keeps = first.from_.get("player", -1) == first.to.get("player")
        for other in (each.event for each in rest):
            if other.kind == "shuffle" and other.from_ == first.to and not moves[1:]:
                zones = {"source": self.zone(first.from_), "target": self.zone(first.to)}
                return Line(self.phrase("reshuffle", **zones), [first, other])
            is_another_players = other.kind == "move" and keeps and other.to != first.to
            if other.kind != "move" or _route(other) != _route(first) or is_another_players:
                break
            moves.append(other)
        if any(each.to != first.to for each in moves):
            return Line(self._to_several(moves), moves)
        taker, giver = first.to.get("player"), first.from_.get("player")
        is_own = this.is_private and self.reader in (taker, giver)
        cards = self.cards(moves, _MOST_OWN_CARDS_NAMED if is_own else MOST_CARDS_NAMED)
        source, target = self.zone(first.from_), self.zone(first.to)
        pile = self.zones[first.from_["zone"]]
        is_drawn = pile.region.secret if giver is None else keeps and pile.seen_by == "nobody"
        if any(each.from_ != first.from_ for each in moves) or (giver is None and not is_drawn):
            name = "gather" if taker is None else "take"
        elif is_drawn:
            name = "draw" if taker is not None else "turn_up" if first.what else "move"
        else:
            is_willing = giver in (self.doers or {self.active}) or first.turn == 0
            name = "put" if taker in (None, giver) and is_willing else "move"
        player = person(giver if name == "put" else taker)
        return Line(
            self.phrase(name, player=player, cards=cards, source=source, target=target), moves
        )

    def _to_several(self, moves: list[Event]) -> list[Piece]:
        shares = Counter[int | None]()
        for move in moves:
            shares[move.to.get("player")] += move.amount or 0
        if any(each.from_ != moves[0].from_ for each in moves):
            words = self.phrase("hand_on", cards=self.counted(shares.total()))
        elif None in shares or len(set(shares.values())) > 1:
            words = self.phrase("deal_out", cards=self.counted(shares.total()))
        else:
            players = People(tuple(each for each in shares if each is not None))
            words = self.phrase("deal", players=players, cards=self.counted(max(shares.values())))
        own = [each for each in moves if each.to.get("player") == self.reader and each.what]
        if not own:
            return words
        gets = self.phrase(
            "get", player=person(self.reader), cards=self.cards(own, _MOST_OWN_CARDS_NAMED)
        )
        return self.phrase("with_own", everyone=words, own=gets)

    def _shuffle(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return self.phrase("shuffle", zone=self.zone(this.event.from_))

    def _rotate(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        event = this.event
        label = next(each.label for each in self.nouns.zones if each.name == event.what)
        zone, places = Name(zone_phrase(label)), event.amount or 0
        if abs(places) > 1:
            return self.phrase("pass_places", zone=zone, number=places % len(event.to))
        return self.phrase("pass_left" if places > 0 else "pass_right", zone=zone)

    def _swap(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        event = this.event
        words = self.phrase("swap", first=self.zone(event.from_), second=self.zone(event.to))
        if not 0 < len(this.received) <= _MOST_OWN_CARDS_NAMED:
            return words
        cards = self.value(self.nouns.card, this.received)
        gets = self.phrase("get", player=person(self.reader), cards=cards)
        return self.phrase("with_own", everyone=words, own=gets)

    def _reveal(self, this: Happening, rest: Iterable[Happening]) -> Line:
        event = this.event
        cards = self.cards([event], event.amount or 0) if event.amount else self.counted(0)
        if not event.from_:
            return Line(self.phrase("show", cards=cards), [event])
        line = Line(self.phrase("show_zone", zone=self.zone(event.from_), cards=cards), [event])
        if event.amount == 1 and "player" not in event.from_:
            line.is_repeated_by = lambda other: cards[0] in other.words
        return line

    # --- Fields

    def _show(self, this: Happening, rest: Iterable[Happening]) -> Line | list[Piece]:
        if not this.field:
            return self._show_fact(this, rest)
        value = self.field_value(this.field, this.event.to)
        return self.phrase("show_field", field=self.field(this.field, this.event), value=value)

    def _show_fact(self, this: Happening, rest: Iterable[Happening]) -> Line:
        first = this.event
        fact = self.nouns.card.attributes[first.what]
        assert isinstance(fact, Fact)

        def key(event: Event) -> object:
            return event.kind, event.what, event.to, (event.of or "").rpartition(".")[0]

        shown = _run(this, rest, lambda event: key(event) == key(first))
        label, value = Name(fact.label), self.named(fact.type, first.to)
        words = self.phrase("show_fact", cards=self.places(shown), fact=label, value=value)
        return Line(words, shown)

    def _set(self, this: Happening, rest: Iterator[Happening]) -> Line | list[Piece]:
        event, field, nouns = this.event, this.field, self.nouns
        assert field
        if field in self.wording.valuables and event.amount and not field.region.secret:
            return self._payment(this, field, next(rest, None))
        if event.turn == 0 and not this.is_private:
            # How the table is laid out is no story.
            return []
        if event.turn and event.amount and event.to and _is_a_supply(field):
            return self._payment(this, field, next(rest, None))
        if nouns.is_position(field):
            mover = (
                self.named(field.owner, event.of) if event.of and field.owner else person(event.who)
            )
            space = self.named(nouns.space, event.to or event.from_)
            return self.phrase("go" if event.to else "leave", mover=mover, space=space)
        if field.scope == "space" and field.type is nouns.player and event.to is not None:
            return self.phrase(
                "own", player=person(event.to), space=self.named(nouns.space, event.of)
            )
        if event.to is None and field.scope == "table":
            return []
        if field.type is BOOL and field.scope != "table" and is_a_condition(field.label):
            owner = self.owner(field, event)
            name = "is_now" if event.to else "is_no_longer"
            return self.phrase(name, owner=owner, state=Name(field.label.lower()))
        if event.turn == 0 and field.scope == "piece" and self._is_english("set"):
            label, value = Name(self.names.field(field)), self.field_value(field, event.to)
            return self.phrase(
                "starts_with", owner=self.owner(field, event), field=label, value=value
            )
        return self.phrase(
            "set", field=self.field(field, event), value=self.field_value(field, event.to)
        )

    def _payment(self, this: Happening, field: Field, following: Happening | None) -> Line:
        events, change = [this.event], this.event.amount or 0
        amount: list[Piece] = [Name(with_unit(abs(change), field.unit))]
        if not field.unit:
            label = self.names.field(field)
            label = singular(label) if abs(change) == 1 and self._is_english("gain") else label
            amount = self.phrase("amount", amount=abs(change), field=Name(label))
        if following and following.field is field and following.event.amount == -change:
            events.append(following.event)
        if len({each.who for each in events}) == 2:
            payer, payee = (person(e.who) for e in sorted(events, key=lambda e: e.amount or 0))
            verb, words = "pay", self.phrase("pay", payer=payer, payee=payee, amount=amount)
        else:
            events, player = events[:1], person(this.event.who)
            verb = "gain" if change > 0 else "lose"
            words = self.phrase(verb, player=player, amount=amount)
        if (reason := self._reason(this.rules)) not in ("", verb):
            words = self.phrase("because", change=words, reason=Name(reason))
        return Line(words, events)

    def _reason(self, rules: Sequence[Written]) -> str:
        """The card or space that did it, or else the first rule that a move or a turn called."""
        if _acting_card(rules):
            return ""
        causes = list[str]()
        for rule in (each for each in rules if not each.carrier):
            name = rule.name.split()[-1]
            if rule.is_effect:
                thing = self.nouns.names.get(name)
                causes = [
                    thing.type.label(thing.value) if isinstance(thing, Constant) else phrase(name)
                ]
            elif name in self.nouns.action.keys:
                # A move that has just been told is its own reason.
                causes = ["" if self.moves else phrase(name)]
            elif not name.startswith("_"):
                causes.append(_WHEN.get(name, phrase(name)))
        return next((each for each in causes if each), "")

    # --- Players

    def _swap_seats(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return self.phrase("swap_seats", first=person(this.event.who), second=person(this.event.to))

    def _eliminate(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return self.phrase("eliminate", player=person(this.event.who))

    def _resign(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return self.phrase("resign", player=person(this.event.who))

    def _reverse(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        return self.phrase("reverse")

    def _end(self, this: Happening, rest: Iterable[Happening]) -> list[Piece]:
        winners = this.event.to
        return (
            self.phrase("win", winners=People(tuple(winners)))
            if winners
            else self.phrase("draw_game")
        )


def _run(
    first: Happening, rest: Iterable[Happening], goes_on: Callable[[Event], bool]
) -> list[Event]:
    return [first.event, *takewhile(goes_on, (each.event for each in rest))]


def _acting_card(rules: Sequence[Written]) -> Written | None:
    """The innermost hook of a card, but for one that has only handed on with `as_usual`."""
    found = None
    for rule, inner in zip_longest(rules, rules[1:]):
        name = inner.name.split()[-1] if inner else ""
        if rule.carrier and not rule.name.endswith(f" instead {name}"):
            found = rule
    return found


def _equips_a_piece(step: Happening, choice: str) -> bool:
    """The chooser sees their choice on the piece, and needs no telling."""
    is_of_a_piece = step.field and step.field.scope == "piece"
    return bool(is_of_a_piece and step.is_private and str(step.event.to) == choice)


def _is_a_supply(field: Field) -> bool:
    """A player's open number of things, such as `coins`, which they can gain and lose."""
    is_counted = field.type is NUMBER and is_or_are(field.label) == "are"
    return is_counted and field.scope in ("player", "seat") and not field.region.secret


def _route(move: Event) -> tuple[str, str]:
    return move.from_["zone"], move.to["zone"]


def _carries_out(move: Event, unseen: list[str], happening: Happening) -> bool:
    """Whether "Red plays Ace" or "Red marks Square 1,1" has said it already. Each says it once."""
    event, field, key = happening.event, happening.field, None
    if event.kind == "move" and event.amount and event.from_.get("player") == move.who:
        cards = Counter(event.what or ["?"] * event.amount)
        if is_said := cards <= Counter(unseen):
            unseen[:] = (Counter(unseen) - cards).elements()
        return is_said
    if event.kind == "set" and field and field.type.name == "player":
        if event.to == move.who and event.of is None:
            return True
        key = next(iter(unseen), None) if event.to == move.who else None
    elif event.kind == "set" and field and (field.type is not NUMBER or event.who is None):
        key = str(event.to)
    if key is None or key not in unseen:
        return False
    unseen.remove(key)
    return True


def _tells_of(line: Line, chooser: Piece, key: str, chosen: list[Piece]) -> bool:
    if any(event.kind == "move" and key in (event.what or ()) for event in line.events):
        return True
    # An equal number is mere chance in a roll, or in what someone else does.
    is_a_roll = any(event.kind == "roll" for event in line.events)
    if isinstance(chosen[0], int) and (is_a_roll or chooser not in line.words):
        return False
    return all(piece in line.words[1:] for piece in chosen)


def _says_more(line: Line, move: Event) -> bool:
    """As "Red rolls 4" does than "Red rolls", and "Red draws Ace" than "Red draws"."""
    first = line.events[0] if line.events and line.words else None
    deed = first and {"roll": "roll", "move": "draw"}.get(first.kind)
    return bool(first and (deed, first.who) == (move.what, move.who))
