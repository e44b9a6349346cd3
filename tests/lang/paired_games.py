"""Writes random games that cannot fault, each part both as code and as Python for a `PythonModel`.

A part is its text and a function of the model and the names at hand.
"""

import itertools
import re

import yaml

from tests.lang.python_model import CARDS, DECK, TurnOver


class Break(Exception):
    pass


def _opponents(g, v):
    return (p for p in g.everyone if p in g.players and g.team(p) != g.team(v["me"]))


def _leaders(g):
    return [p for p in g.players if g.cash[p] == max(g.cash[q] for q in g.players)]


def _set(name, value):
    return lambda g, v, *parts: setattr(g, name, value(g, *parts))


def _add(values, index, amount):
    values[index] += amount


def _move_top(source, target, under):
    if card := source.top():
        target.put(source.take(card), under)


def _each_heap(g, source):
    for player in g.players:
        source.deal(1, g.heap[player], True)


def _give(g, who, least, most, may, target):
    for card in g.choose(who, g.hand[who].cards(), least, most, may):
        target.put(g.hand[who].take(card))


def _end_turn(g, v):
    raise TurnOver


# Each form's function is given the values of its slots. Those with no slots come first.
FORMS = {
    "number": {
        **{str(n): lambda g, v, n=n: n for n in range(4)},
        "table.trace % 4": lambda g, v: g.trace % 4,
        "round_number": lambda g, v: g.round,
        "turn_number % 3": lambda g, v: g.turn % 3,
        "count(players)": lambda g, v: len(g.players),
        "<player>.cash % 4": lambda g, v, p: g.cash[p] % 4,
        "<player>.meter % 3": lambda g, v, p: g.meter[g.seats.index(p)] % 3,
        "count(<zone>) % 4": lambda g, v, zone: len(zone.cards()) % 4,
    },
    "bool": {
        "table.trace % 2 == 0": lambda g, v: g.trace % 2 == 0,
        "<number> < <number>": lambda g, v, a, b: a < b,
        "<player> == <player>": lambda g, v, a, b: a == b,
        "<player>.in_game": lambda g, v, p: p in g.players,
        "<player> in <players>": lambda g, v, p, people: p in people,
        "ant in <zone>": lambda g, v, zone: "ant" in zone.cards(),
    },
    "player": {
        "me": lambda g, v: v["me"],
        "p0": lambda g, v: 0,
        "last(everyone)": lambda g, v: g.everyone[-1],
        "active_player": lambda g, v: g.active,
        "next_player": lambda g, v: g.next_player(),
        "left_of(<player>)": lambda g, v, p: g.beside(p, 1),
        "right_of(<player>, 2)": lambda g, v, p: g.beside(g.beside(p, -1), -1),
        "player_after(<player>)": lambda g, v, p: g.beside(p, g.step),
    },
    "players": {
        "players": lambda g, v: (p for p in g.everyone if p in g.players),
        "everyone": lambda g, v: g.everyone,
        "opponents": _opponents,
        "players_from(<player>)": lambda g, v, p: (
            q for q in g.round_from(p, g.step) if q in g.players
        ),
        "team_of(<player>)": lambda g, v, p: [q for q in g.everyone if g.team(q) == g.team(p)],
        "[<player>, <player>]": lambda g, v, a, b: [a, b],
    },
    "shuffled": {
        "stock": lambda g, v: g.stock,
        "<player>.pack": lambda g, v, p: g.pack[p],
    },
    "pile": {
        "pile": lambda g, v: g.pile,
        "stock": lambda g, v: g.stock,
        "<player>.heap": lambda g, v, p: g.heap[p],
        "<shuffled>": lambda g, v, zone: zone,
    },
    "zone": {
        "me.hand": lambda g, v: g.hand[v["me"]],
        "<player>.hand": lambda g, v, p: g.hand[p],
        "<pile>": lambda g, v, zone: zone,
    },
    "deed": {
        "reverse_order()": _set("step", lambda g: -g.step),
        "next_player = <player>": _set("named", lambda g, p: p),
        "swap_seats(<player>, <player>)": lambda g, v, a, b: g.swap_seats(a, b),
        "<player>.cash += <number>": lambda g, v, p, n: _add(g.cash, p, n),
        "<player>.meter += <number>": lambda g, v, p, n: _add(g.meter, g.seats.index(p), n),
        "me.cash += roll_die(3)": lambda g, v: _add(g.cash, v["me"], g.chance([1, 2, 3])),
        "move <number> cards from <zone> to <zone>": lambda g, v, n, a, b: a.deal(n, b),
        "move <number> cards from <zone> under <pile>": lambda g, v, n, a, b: a.deal(n, b, True),
        "move 2 cards from <shuffled> to <player>.hand": lambda g, v, a, p: a.deal(2, g.hand[p]),
        "move all from <zone> to <zone>": lambda g, v, a, b: a.move_all(b),
        "move all from <zone> under <pile>": lambda g, v, a, b: a.move_all(b, True),
        "move 1 card from <zone> under each heap": lambda g, v, a: _each_heap(g, a),
        "turn_up(<pile>, <zone>)": lambda g, v, a, b: _move_top(a, b, False),
        "bury(<pile>, <pile>)": lambda g, v, a, b: _move_top(a, b, True),
        "shuffle(<shuffled>)": lambda g, v, zone: zone.shuffle(),
        "swap(<shuffled>, <shuffled>)": lambda g, v, a, b: a.swap(b),
        "swap(pile, <player>.heap)": lambda g, v, p: g.pile.swap(g.heap[p]),
        "give(<player>, <number>, <number>, <zone>)": lambda g, v, p, a, b, zone: _give(
            g, p, a, b, False, zone
        ),
        "may_give(<player>, <number>, <zone>)": lambda g, v, p, n, zone: _give(
            g, p, n, n, True, zone
        ),
        "me.cash += sum(<player> chooses 2 n in 1 to <number>)": lambda g, v, p, n: _add(
            g.cash, v["me"], sum(g.choose(p, range(1, n + 1), 2, 2, False))
        ),
    },
    "rare": {
        "end turn": _end_turn,
        "end called": lambda g, v: g.end("called", [v["me"]]),
        "eliminate(<player>)": _set("players", lambda g, p: [q for q in g.players if q != p]),
        "eliminate(me)": lambda g, v: v["me"] in g.players and g.players.remove(v["me"]),
    },
}
FIXED = {
    "gamekit": 1,
    "players": {"min": 1, "max": 5},
    "table": {"trace": 0},
    "player": {"cash": 0},
    "seat": {"meter": 0},
    "cards": {"deck": {card: {"count": DECK.count(card)} for card in CARDS}},
    "zones": {
        "stock": {"holds": "deck", "shuffled": True, "seen_by": "nobody", "refill_from": "pile"},
        "pile": {"ordered": True, "seen_by": "everyone"},
        "hand": {"each": "player", "seen_by": "everyone"},
        "heap": {"each": "player", "ordered": True, "seen_by": "owner"},
        "pack": {"each": "player", "holds": "deck", "shuffled": True, "seen_by": "nobody"}
        | {"refill_from": "heap"},
    },
    "score": "me.cash",
}
RULES = {
    "turn_up(zone a, zone b)": "move a.top from a to b",
    "bury(zone a, zone b)": "move a.top from a under b",
    "give(player, a, b, zone z)": "move (player chooses a to b c in player.hand) "
    "from player.hand to z",
    "may_give(player, n, zone z)": "move (player may choose n c in player.hand) "
    "from player.hand to z",
}
SLOT = re.compile(r"<(\w+)>")


class PairedGame:
    def __init__(self, luck):
        self.luck, self.numbers = luck, itertools.count(1)
        self.teams, self.turn_limit = luck.choice([0, 0, 2]), luck.randint(3, 9)
        # What can be run by name, and the ways to take each action. Code uses only earlier code.
        self.code, self.ways = {"pass": lambda g, v: None}, {"pass": lambda g, v: [{}]}
        self.layers = [{"name": f"Layer {n}"} for n in range(2)]
        self.names, self.rules, self.companions = [], [], {}
        self.tree = FIXED | {"turn_limit": self.turn_limit, "rules": dict(RULES), "actions": {}}
        self.tree |= {"layers": self.layers} | ({"teams": 2} if self.teams else {})
        for n in range(2):
            self.action(f"plain{n}")
            self.action(f"pick{n}", picks=True)
            self.rule(f"rule{n}")
        for phase in ("setup", "turn", "turn_end", "round_end"):
            self.tree[phase] = self.hooked(phase, *self.block(2 if phase == "turn" else 1))
        self.write_ends()
        self.text = yaml.safe_dump(self.tree, sort_keys=False, default_style="|", width=999)
        self.text = re.sub(r"!!\w+ \|-\s+", "", self.text)

    def form(self, kind, depth=2):
        known = [name for name, of in self.names if of == kind]
        if known and self.luck.random() < 0.4:
            name = self.luck.choice(known)
            return name, lambda g, v: v[name]
        text = self.luck.choice([each for each in FORMS[kind] if depth > 0 or "<" not in each])
        work, parts = FORMS[kind][text], [self.form(of, depth - 1) for of in SLOT.findall(text)]
        words = (f"({each})" if "%" in each else each for each, _ in parts)
        text = SLOT.sub(lambda _: next(words), text)
        return text, lambda g, v: work(g, v, *(part(g, v) for _, part in parts))

    def marked(self, text, value):
        """Every line leaves a mark, so that one out of order shows."""
        n = next(self.numbers)

        def run(g, v):
            found = value(g, v)
            g.trace = (g.trace * 31 + found + n) % 100003

        return f"let x{n} = {text}\ntable.trace = (table.trace * 31 + x{n} + {n}) % 100003", run

    def block(self, depth, in_loop=False):
        parts = [self.marked("me.number", lambda g, v: v["me"] + 1)]
        parts += [self.statement(depth, in_loop) for _ in range(self.luck.randint(1, 2 + depth))]
        return "\n".join(text for text, _ in parts), lambda g, v: [run(g, v) for _, run in parts]

    def statement(self, depth, in_loop):
        dice = self.luck.random()
        if dice < 0.1:
            text, run = self.form("rare")
            if in_loop and self.luck.random() < 0.5:
                text, run = "break", _break
            rarely = f"if table.trace % 4 == 1: {text}"
            return rarely, lambda g, v: g.trace % 4 == 1 and run(g, v)
        if dice < 0.3:
            return self.ask()
        if dice < 0.38 and self.rules:
            name, (text, number) = self.luck.choice(self.rules), self.form("number")
            return self.marked(
                f"{name}({text})", lambda g, v: self.code[name](g, v | {"n": number(g, v)})
            )
        if dice < 0.85 or not depth:
            return self.form("deed")
        name, (text, people) = f"q{next(self.numbers)}", self.form("players")
        self.names.append((name, "player"))
        (test, holds), (lines, body) = self.form("bool"), self.block(depth - 1, True)
        self.names.pop()

        def loop(g, v):
            try:
                for player in people(g, v):
                    if holds(g, v | {name: player}):
                        body(g, v | {name: player})
            except Break:
                pass

        return f"for {name} in {text} where {test}:\n  " + lines.replace("\n", "\n  "), loop

    def ask(self):
        names = self.luck.sample(sorted(self.ways), self.luck.randint(1, min(3, len(self.ways))))
        cut, (given, amount) = self.luck.randint(1, len(names)), self.form("number")
        groups = [group for group in (names[:cut], names[cut:]) if group]
        offered = " else ".join(
            ", ".join(name + f"({given})" * name.startswith("pick") for name in group)
            for group in groups
        )

        def offers(g, v):
            n = amount(g, v)

            def menu(who, group):
                group = [*group, *(c for c in map(self.companions.get, group) if c not in names)]
                return {
                    " ".join([name, *map(str, way.values())]): (name, way | {"n": n})
                    for name in filter(None, group)
                    for way in self.ways[name](g, {"me": who, "n": n})
                }

            return lambda who: next(filter(None, (menu(who, group) for group in groups)), {})

        if self.luck.random() < 0.4:
            text, people = self.form("players")
            return f"ask {text} to {offered}", lambda g, v: g.ask([*people(g, v)], offers(g, v))
        text, who = self.form("player")

        def took_first(g, v):
            return [name for name, _ in g.ask([who(g, v)], offers(g, v)).values()] == names[:1]

        return self.marked(f"if (ask {text} to {offered}) == {names[0]} then 1 else 0", took_first)

    def action(self, name, picks=False):
        self.names = [("n", "number")] * picks
        entry, wanted = {}, []
        if picks:
            self.names.append(("m", "number"))
            tests = [self.form("bool") for _ in range(3)]
            entry["choose"] = ["card in me.hand", f"m in 0 to n where {tests[0][0]}"]
            entry["prefer"] = {"a": f"{tests[1][0]} or card == ant", "b": tests[2][0]}
            wanted = [lambda g, v: tests[1][1](g, v) or v["card"] == "ant", tests[2][1]]
        entry["when"], when = self.form("bool")
        conditions = [when, *([tests[0][1]] if picks else [])]
        entry["do"] = self.hooked(name, *self.block(1), conditions=conditions)
        self.tree["actions"][name + "(n)" * picks], self.names = entry, []

        def ways(g, v):
            cards, amounts = dict.fromkeys(g.hand[v["me"]].cards()), range(v["n"] + 1)
            found = [{"card": c, "m": m} for c in cards for m in amounts] if picks else [{}]
            found = [way for way in found if all(holds(g, v | way) for holds in conditions)]
            for holds in wanted:
                found = [way for way in found if holds(g, v | way)] or found
            return found

        self.ways[name] = ways
        if name == "plain0" and self.luck.random() < 0.3:
            entry["offered_with"], self.companions["pick1"] = "pick1", name

    def rule(self, name):
        self.names = [("n", "number")]
        (lines, body), (text, result) = self.block(1), self.form("number")
        lines += f"\nreturn {text}"
        lines = self.hooked(name, lines, lambda g, v: [body(g, v), result(g, v)][1], gives=True)
        self.tree["rules"][f"{name}(n)"], self.names = lines, []
        self.rules.append(name)

    def hooked(self, name, text, run, conditions=None, gives=False):
        for layer in self.layers:
            if self.luck.random() < 0.15:
                lines, first = self.block(0)
                lines += "\nreturn as_usual(n + 1) + 1" if gives else "\nas_usual()"
                layer.setdefault("instead", {})[name] = lines
                run = _instead(first, run, gives)
        tests = []
        for layer in self.layers:
            hooks = {}
            for hook in ("before", "after", "only_if"):
                if self.luck.random() < 0.12:
                    part = self.form("bool") if hook == "only_if" else self.block(0)
                    layer.setdefault(hook, {})[name], hooks[hook] = part
            if "only_if" in hooks:
                (conditions or tests).append(hooks.pop("only_if"))
            run = _wrapped(run, **hooks)
        self.code[name] = lambda g, v: run(g, v) if all(t(g, v) for t in tests[::-1]) else 0
        return text

    def write_ends(self):
        most, rounds = self.luck.randint(4, 30), self.luck.randint(1, 6)
        text, people = self.form("players")
        self.tree["ends"] = {
            "called": {"winners": "me"},
            "rich": {"when": f"me.cash + next_player.meter > {most}"},
            "late": {"when": f"round_number > {rounds}", "winners": text},
        }

        def rich(g, v):
            return g.cash[v["me"]] + g.meter[g.seats.index(g.next_player())] > most

        self.ends = [
            ("rich", rich, lambda g, v: _leaders(g)),
            ("late", lambda g, v: g.round > rounds, people),
        ]


def _break(g, v):
    raise Break


def _instead(first, usual, gives):
    def run(g, v):
        first(g, v)
        return usual(g, v | {"n": v["n"] + 1}) + 1 if gives else usual(g, v)

    return run


def _wrapped(usual, before=None, after=None):
    def run(g, v):
        results = [part and part(g, v) for part in (before, usual, after)]
        return results[1]

    return run
