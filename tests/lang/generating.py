"""Writes random programs for the sandbox. Most are well typed; any may fault or never end."""

import re

# What each kind of expression can be. The first form of each needs nothing more.
FORMS = {
    "number": [
        *("2", "0", "1", "-3", "7", "limit", "table.pot", "table.level", "me.cash", "me.meter"),
        *("turn_number", "round_number", "player_count", "999999999", "{player}.score"),
        *("({number} + {number})", "({number} - {number})", "({number} * {number})"),
        *("({number} / 3)", "({number} % 4)", "({number} / {number})", "({number} % {number})"),
        *("min({number}, {number})", "max({number}, {number})", "abs({number})", "{player}.cash"),
        *("count({cards})", "count({players})", "sum({numbers})", "max({numbers} + [0])"),
        *("roll_die(4)", "random(1 to 3)", "(if {bool} then {number} else {number})"),
        *("double({number})", "deep({number} % 4)", "position({card}, {cards})", "{player}.vote"),
        *(
            "(if {bool} then 1 else {number})",
            "distance({space}, {space})",
            "(choose n in 0 to 2)",
            "total({numbers})",
        ),
        "line_through({space}, c in cells where c.mark == {player})",
    ],
    "bool": [
        *("strict", "true", "({number} < {number})", "({number} == {number})", "(not {bool})"),
        *("({number} >= {number})", "({bool} and {bool})", "({bool} or {bool})", "can(spend(2))"),
        *("({card} in {cards})", "({card} is coin)", "({space} is shop)", "({zone} is empty)"),
        *("({player} != {player})", "any(q in {players} where q.cash > {number})"),
        *(
            "all(n > {number} for n in {numbers})",
            "(table.leader == none)",
            "({space} in low_road)",
        ),
        *(
            "((ask {player} to wait, spend(2)) == wait)",
            "({number} in {numbers})",
            "({cards} == {cards})",
        ),
    ],
    "player": [
        *("me", "p1", "active_player", "next_player", "left_of({player})", "random(everyone)"),
        *("best(q in everyone by q.cash)", "player_after({player})", "(choose q in everyone)"),
        "(if {bool} then p1 else p0)",
    ],
    "space": [
        *("start", "{player}.at", "ahead({space}, {number})", "random(cells)", "cell_2_2"),
        "first({player}.pawns).at",
    ],
    "card": [
        *("penny", "stock.top", "discards.top", "first({cards})", "random({cards})"),
        *("({player} chooses c in {zone})", "(may choose c in me.hand where c is coin)"),
    ],
    "zone": ["stock", "discards", "stack", "me.hand", "{player}.hand", "{player}.tray"],
    "cards": [
        *("deck", "{zone}", "(c in {zone} where c is coin)", "({cards} + {cards})"),
        *("sorted({cards})", "(choose 0 to 2 c in {zone})", "distinct({cards})"),
    ],
    "players": [
        "players",
        "opponents",
        "players_from({player})",
        "leaders(q in players by q.cash)",
    ],
    "numbers": [
        *("[1, 2]", "(1 to {number} % 5)", "[{number}, {number}]", "(q.cash for q in {players})"),
        *("sorted({numbers})", "(n in {numbers} where n > {number})", "(0 to table.level)"),
    ],
}
STATEMENTS = [
    *("table.pot = {number} % 100", "{player}.cash += {number} % 10", "{player}.meter = {number}"),
    *("table.level = {number} % 6", "{player}.vote = {number} % 4", "{player}.at = {space}"),
    *("table.leader = {player}", "random(cells).mark = {player}", "next_player = {player}"),
    *("move {number} % 4 cards from {zone} to {zone}", "move all from {zone} to {zone}"),
    *("move 1 card from {zone} under stock", "move all from {zone} under stock", "shuffle(stock)"),
    *("move 1 card from stock to each hand", "move first(me.hand) from me.hand to {zone}"),
    *("move stock.top from stock to {zone}", "swap(me.hand, {player}.tray)", "reverse_order()"),
    *("swap_seats(me, {player})", "swap(me.cash, {player}.meter)", "follow({space})"),
    *("follow({card})", "reveal({card}, {player})", "reveal({zone}, {player})", "reveal(me.vote)"),
    *('say "{{me}} has {{{number}}} and {{{cards}}}"', "ask {player} to wait, spend({number} % 4)"),
    *(
        "ask {players} to wait, spend(2)",
        "ask me to shed else wait",
        "move (choose 2 c in p1.hand) from p1.hand to {zone}",
    ),
]
RARE = ["end turn", "end finished", "eliminate({player})", "return"]
RULES = """
actions:
  shed:
    choose: card in me.hand
    prefer: {coins: card is coin, dear: card == dime}
    do: |
      ask left_of(me) to wait
      if card in me.hand:
        move card from me.hand to discards
rules:
  double(n): 2 * n
  total(numbers): sum(numbers)
  deep(n): |
    if n <= 0:
      return 0
    let kept = [n, table.pot]
    ask me to wait
    return deep(n - 1) + first(kept)
"""


class Writer:
    def __init__(self, random):
        self.random, self.names, self.count = random, [], 0

    def filled(self, form, depth):
        def fill(match):
            return self.expression(match[1], depth)

        text = re.sub(r"\{(number|bool|player|space|card|zone|cards|players|numbers)\}", fill, form)
        return text.replace("{{", "{").replace("}}", "}")

    def expression(self, kind, depth):
        known = [name for name, of, _ in self.names if of == kind]
        if known and self.random.random() < 0.45:
            return self.random.choice(known)
        forms = [form for form in FORMS[kind] if depth > 0 or "{" not in form]
        return self.filled(self.random.choice(forms), depth - 1)

    def new_name(self, kind, settable):
        self.count += 1
        self.names.append((f"v{self.count}", kind, settable))
        return f"v{self.count}"

    def block(self, depth, in_loop, calls=()):
        outer, lines = len(self.names), []
        for _ in range(self.random.randint(1, 4)):
            lines += self.statement(depth, in_loop, calls)
        del self.names[outer:]
        return ["  " + line for line in lines]

    def statement(self, depth, in_loop, calls):
        choice, dice = self.random.choice, self.random.random()
        settable = [(name, kind) for name, kind, can in self.names if can]
        if dice < 0.2:
            kind = choice([kind for kind in FORMS if kind != "zone"] + ["number"] * 3)
            value = self.expression(kind, 2)
            return [f"let {self.new_name(kind, True)} = {value}"]
        if dice < 0.32 and settable:
            name, kind = choice(settable)
            sign = choice(["=", "+="]) if kind in ("number", "numbers", "cards", "players") else "="
            return [f"{name} {sign} {self.expression(kind, 2)}"]
        if dice < 0.38:
            jump = choice(["break"] * 6 * in_loop + RARE + [f"{name}()" for name in calls] * 4)
            return [self.filled("if {bool}: ", 1) + self.filled(jump, 0)]
        if dice < 0.7 or depth == 0:
            return [self.filled(choice(STATEMENTS), 1)]
        if dice < 0.85:
            lines = [self.filled("if {bool}:", 2), *self.block(depth - 1, in_loop, calls)]
            return lines + (["else:", *self.block(depth - 1, in_loop, calls)] * choice([0, 1]))
        if dice < 0.89:
            return ["repeat:", *self.block(depth - 1, True, calls), "until roll_die(2) == 1"]
        kind = choice(["number", "player", "card"])
        source = self.expression(kind + "s", 1)
        lines = [
            f"for {self.new_name(kind, False)} in {source}:",
            *self.block(depth - 1, True, calls),
        ]
        self.names.pop()
        return lines


def program(random):
    """The text of a variant of the sandbox."""
    writer = Writer(random)

    def code(name, *calls):
        return f"  {name}: |\n" + "".join(f"  {line}\n" for line in writer.block(3, False, calls))

    return (
        "gamekit: 1\nextends: sandbox.yaml\nturn_limit: 5"
        + RULES
        + code("inner")
        + code("outer", "inner")
        + "instead:\n"
        + code("turn", "inner", "outer")
        + code("turn_end", "outer")
    )


def mutated(text, random):
    """The spec with a slip or two, as hands make them."""
    for _ in range(random.randint(1, 2)):
        words = list(re.finditer(r"\w+|[^\w\s]", text))
        word, other = random.choice(words), random.choice(words)
        lines = text.splitlines(keepends=True)
        a, b = random.randrange(len(lines)), random.randrange(len(lines))
        numbers = [each for each in words if each[0].isdigit()]
        alike = [each[0] for each in words if text[each.start() - 1] == text[word.start() - 1]]
        match random.randrange(7):
            case 0:
                text = "".join(lines[:a] + lines[a + 1 :])
            case 1:
                text = "".join([*lines[:a], lines[b], *lines[a:]])
            case 2:
                text = text[: word.start()] + text[word.end() :]
            case 3:
                text = text[: word.start()] + other[0] + text[word.end() :]
            case 4:
                word, new = (
                    random.choice(numbers),
                    random.choice(["0", "1", "-1", "3", "17", "none"]),
                )
                text = text[: word.start()] + new + text[word.end() :]
            case _:
                text = text[: word.start()] + random.choice(alike) + text[word.end() :]
    return text
