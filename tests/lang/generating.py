"""Writes random games on top of the sandbox. All are well typed; some fault in play."""

import itertools
import re
from collections import Counter

import yaml

from gamekit.spec import dump
from tests.lang.forms import (
    FORMS,
    FORMS_OF_INDIVIDUALS,
    ITEMS,
    MORE,
    MORE_FOR_INDIVIDUALS,
    PARAMETERS,
)
from tests.lang.running import SANDBOX

# `<?kind>` may only look. `<x:kind>` is `x in things`, and the form's other slots can use `x`.
SLOT = re.compile(r"<(\?|x:)?(\w+)>")
PARTS = 8
KEPT = ["number", "number", "found", "bool", "player", "anyone", "space", "card"]
KEPT += ["cards", "cards", "players", "numbers"]


def indented(lines):
    return ["  " + line for line in lines]


class Writer:
    """Code uses only rules and actions that were written before it, so every game ends."""

    def __init__(self, luck, risk, has_individuals):
        self.luck, self.numbers, self.used = luck, itertools.count(1), Counter()
        self.forms = {kind: list(forms) for kind, forms in FORMS.items()}
        self.risk = luck.choice([0, 0, 0.1, 0.5]) if risk is None else risk
        # The names at hand, with their kinds, and those of them that can be set.
        self.names, self.settable = {}, set()
        self.only_looks, self.may_follow = False, False
        # A use of each rule, so that none is left idle.
        self.calls = []
        self.spec = yaml.safe_load(SANDBOX.read_text("utf-8"))
        for key, more in yaml.safe_load(MORE).items():
            self.spec[key] = self.spec[key] | more if key in self.spec else more
        self.has_individuals = has_individuals
        if has_individuals:
            for key, more in yaml.safe_load(MORE_FOR_INDIVIDUALS).items():
                self.spec[key] = self.spec[key] | more
            for kind, forms in FORMS_OF_INDIVIDUALS.items():
                self.forms[kind] += forms * 2
        self.spec["layers"] = [{"name": "Inner"}, {"name": "Outer"}]

    def chance(self, odds):
        return self.luck.random() < odds

    def new_name(self, letter="v"):
        return f"{letter}{next(self.numbers)}"

    # --- Values

    def value(self, kind, depth=2):
        if kind == "offers":
            return self.offers()
        known = [name for name, of in self.names.items() if of == kind]
        if known and self.chance(0.5):
            return self.luck.choice(known)
        is_bold = self.chance(self.risk)
        forms = [
            form
            for form in self.forms[kind]
            if (depth > 0 or not SLOT.search(form))
            and not (form.startswith("!") and self.only_looks)
            and (is_bold or "?" not in form[:2])
            and (self.may_follow or not form.startswith("follow"))
        ]
        # The less used of two, so that a few programs reach every form.
        form = min(self.luck.choices(forms, k=2), key=lambda form: self.used[kind, form])
        self.used[kind, form] += 1
        return self.filled(form.lstrip("!?"), depth - 1)

    def looking(self, kind, depth=2):
        return self.filled(f"<?{kind}>", depth)

    def filled(self, form, depth):
        names, only_looks = dict(self.names), self.only_looks
        # A `choose` may only look at what it picks from, and its name is not known before it.
        head, is_choice = "", "choose" in form and "<x:" in form
        if binding := re.search(r"<x:(\w+)>", form):
            self.only_looks |= is_choice
            name = self.new_name("x")
            head = f"{name} in {self.value(binding[1], depth)}"

        def fill(slot):
            if slot[1] == "x:":
                return head
            is_bound = binding and slot[2] != "text"
            is_bound = is_bound and (slot.start() > binding.start() or not is_choice)
            self.names = names | ({name: ITEMS[binding[1]]} if is_bound else {})
            self.only_looks = only_looks or bool(slot[1])
            # Quotes do not nest.
            while '"' in (text := self.value(slot[2], depth)) and '"' in form:
                pass
            return text

        text = SLOT.sub(fill, form)
        self.names, self.only_looks = names, only_looks
        return text

    def offers(self):
        offers = {form.split("(")[0]: form for form in [*self.forms["offer"], "pass"]}
        some = self.luck.sample(list(offers.values()), 3)
        shapes = ["{}", "{}, {}", "{}, {}, {}", "{} else {}", "{}, {} else {}", "{}, ({} else {})"]
        return self.luck.choice(shapes).format(*(self.filled(form, 1) for form in some))

    # --- Statements

    def block(self, depth, leaving=("return",), last=list):
        names, lines = dict(self.names), []
        for _ in range(self.luck.randint(1, 3)):
            lines += self.statement(depth, leaving)
        lines, self.names = lines + last(), names
        return lines

    def statement(self, depth, leaving):
        choice, dice = self.luck.choice, self.luck.random()
        settable = [name for name in self.names if name in self.settable]
        if dice < 0.15:
            kind, name = choice(KEPT), self.new_name()
            line = f"let {name} = {self.value(kind)}"
            self.names[name] = kind
            self.settable |= {name} if self.chance(0.5) and kind != "found" else set()
            return [line, f'say "{{{name}}}"']
        if dice < 0.25 and settable:
            name = choice(settable)
            kind = self.names[name]
            sign = choice(["=", "+="]) if kind in (*ITEMS, "number") else "="
            return [f"{name} {sign} {self.value(kind)}", f'say "{{{name}}}"']
        if dice < 0.32:
            jump = choice([*leaving, *leaving, "<jump>"])
            return [self.filled(f"if <bool> and <bool>: {jump}", 1)]
        if dice < 0.42:
            return [self.filled('say "{<shown>}"', 3)]
        if dice < 0.75 or depth == 0:
            return [self.value("statement", 2)]
        if dice < 0.85:
            heads = ["if <bool>:", *choice([[], ["else:"], ["elif <bool>:", "else:"]])]
            parts = ([self.filled(h, 2), *indented(self.block(depth - 1, leaving))] for h in heads)
            return [line for part in parts for line in part]
        return self.loop(depth - 1, (*leaving, "break"))

    def loop(self, depth, leaving):
        name, sort = self.new_name(), self.luck.randrange(6)
        if sort == 0:
            head = [f"let {name} = 0", self.filled(f"while {name} < 3 and <bool>:", 1)]
            return head + indented([f"{name} += 1", *self.block(depth, leaving)])
        if sort == 1:
            head = self.luck.choice(["repeat:", self.filled("repeat <small>:", 1)])
            until = self.filled("until <bool> or roll_die(2) == 1", 1)
            body = indented(self.block(depth, leaving))
            return [head, *body, *[until] * (head == "repeat:" or self.chance(0.5))]
        kind = self.luck.choice(["players", *ITEMS])
        head = f"for {name} in {self.value(kind, 1)}"
        self.names[name] = ITEMS[kind]
        head += self.luck.choice([":", f" where {self.value('bool', 1)}:"])
        body = indented(self.block(depth, leaving))
        del self.names[name]
        return [head, *body]

    # --- Declarations

    def code(self, depth, gives=None):
        if not gives:
            return "\n".join(self.block(depth)) + "\n"
        if self.only_looks:
            return self.value(gives)
        leave = f"return <{gives}>"
        return "\n".join(self.block(depth, (leave,), lambda: [self.filled(leave, 2)])) + "\n"

    def hooks(self, name, gives=None, values=""):
        for layer, hook in itertools.product(self.spec["layers"], ("before", "after", "only_if")):
            if self.chance(0.1) and (hook == "only_if" or not self.only_looks):
                code = self.looking("bool") if hook == "only_if" else self.code(0)
                layer.setdefault(hook, {})[name] = code
        for layer in self.spec["layers"]:
            if self.chance(0.1):
                usual = self.filled(f"as_usual({self.luck.choice(['', values])})", 1)
                first = [] if self.only_looks else self.block(0, ("<jump>",))
                lines = [*first, "return " * bool(gives) + usual]
                layer.setdefault("instead", {})[name] = "\n".join(lines) + "\n"
        if self.has_individuals and "self" not in self.names:
            self.powers(name, gives, values)

    def powers(self, name, gives, values):
        names, cards = self.names, self.spec["cards"]["deck"]
        carriers = [self.spec["kinds"]["coin"], cards["penny"], cards["joker"]]
        for carrier, hook in itertools.product(carriers, ("before", "after", "only_if", "instead")):
            if not self.chance(0.05) or (self.only_looks and hook in ("before", "after")):
                continue
            zone = self.luck.choice(["hand", "row", "tray", "discards"])
            self.names = names | {"self": "card"}
            self.names |= {} if zone == "discards" else {"holder": "player"}
            code = self.looking("bool", 1) + " or true" * self.chance(0.7)
            if hook == "instead":
                usual = self.filled(f"as_usual({self.luck.choice(['', values])})", 1)
                first = [] if self.only_looks else self.block(0, ("<jump>",))
                code = "\n".join([*first, "return " * bool(gives) + usual]) + "\n"
            elif hook != "only_if":
                code = self.code(0)
            hooks = carrier.setdefault("while_in", {}).setdefault(zone, {})
            hooks.setdefault(hook, {})[name] = code
        self.names = names

    def rule(self):
        name, gives = self.new_name("rule"), self.luck.choice([None] * 5 + KEPT + ["card", "cards"])
        kinds = self.luck.sample(sorted(PARAMETERS), self.luck.randint(0, 3))
        kinds += self.luck.choice([[], ["cards"], ["zone"]]) if gives in ("card", "cards") else []
        self.names = {self.new_name(): kind for kind in kinds}
        self.settable |= {n for n, of in self.names.items() if of in KEPT and self.chance(0.2)}
        self.only_looks = bool(gives) and self.chance(0.5)
        heading = ", ".join(f"{PARAMETERS[kind]} {each}" for each, kind in self.names.items())
        # A rule that gives nothing must not end up as a single value, which it would give.
        self.spec["rules"][f"{name}({heading})"] = self.code(2, gives) + "return\n" * (not gives)
        values = ", ".join(f"<{kind}>" for kind in kinds)
        self.hooks(name, gives, values)
        call = f"{'!' * (not self.only_looks)}{name}({values})"
        self.forms[gives or "statement"] += [call] * (
            1 + len(self.forms[gives or "statement"]) // 5
        )
        self.names, self.only_looks = {}, False
        self.calls.append(self.filled(self.use_of(f"{name}({values})", gives), 1))

    def use_of(self, call, gives):
        if not gives:
            return call
        name = self.new_name()
        lines = [f"let {name} = {call}", f'say "{{{name}}}"']
        if gives == "cards":
            lines += [f"reveal(may choose c in {name} where c is coin)"]
        return "\n".join(lines)

    def action(self):
        name, entry = self.new_name("act"), {}
        given = self.luck.choice([[], [], ["number"], ["player", "card"]])
        self.names = {self.new_name(): kind for kind in given}
        heading = ", ".join(f"{kind} {each}" for each, kind in self.names.items())
        for kind in self.luck.sample(["cards", "players", "smalls"], self.luck.randint(0, 2)):
            item = self.new_name()
            choice = f"{item} in {self.looking(kind)}"
            self.names[item] = ITEMS[kind]
            choice += self.luck.choice(["", "", f" where {self.looking('bool')}"])
            entry.setdefault("choose", []).append(choice)
        if "choose" in entry and self.chance(0.5):
            entry["prefer"] = {"first": self.looking("bool"), "second": self.looking("bool")}
        if self.chance(0.5):
            entry["when"] = f"{self.looking('bool')} or {self.looking('bool')}"
        entry["seen_by"] = self.luck.choice(["everyone", "everyone", "owner"])
        entry["do"] = self.code(1)
        self.hooks(name)
        self.spec["actions"][f"{name}({heading})" if given else name], self.names = entry, {}
        values = ", ".join(f"<?{kind}>" for kind in given)
        self.forms["offer"].append(f"{name}({values})" if given else name)

    def effects(self):
        for name, kind in [("shop", "shop"), ("market", "shop"), ("joker", "card")]:
            self.names = {"self": kind}
            self.hooks(name)
        coin, cards = self.spec["kinds"]["coin"], self.spec["cards"]["deck"]
        coin["do"], coin["abilities"] = self.code(0), {"flip": self.code(0)}
        cards["dime"]["abilities"] = {"flip": "as_usual()\n" + self.code(0)}
        self.names = {}
        self.may_follow = True

    def tour(self, part):
        """One share of all the forms, in a row, so that `PARTS` programs run every one."""
        shown = [kind for kind in FORMS if kind not in ("formula", "text", "offer", "jump")]
        forms = [(kind, form) for kind in shown for form in FORMS[kind] if "?" not in form[:2]]
        forms = forms[part::PARTS]
        for kind, more in FORMS_OF_INDIVIDUALS.items() if self.has_individuals else ():
            forms += [(kind, form) for form in more if "?" not in form[:2]][part // 2 % 2 :: 2]
        for kind, form in forms:
            line, name = self.filled(form.lstrip("!"), 0), self.new_name()
            yield line if kind == "statement" else f'let {name} = {line}\nsay "{{{name}}}"'

    def game(self, part):
        spec, luck = self.spec, self.luck
        spec["players"] = {"min": 2, "max": 4}
        spec["kinds"]["shop"]["state"]["visits"] = 0
        spec |= {"teams": 2} if self.chance(0.3) else {}
        if self.chance(0.3):
            spec["actions"]["tip"] = {"offered_with": "spend", "when": "me.cash % 2 == 0"}
        for write in (self.rule, self.effects, self.rule, self.action, self.rule, self.action):
            write()
        spec["setup"] = "move 3 cards from me.pack to each hand\n" + self.code(0)
        ask = self.filled(f"ask me to {', '.join(self.forms['offer'][-2:])} else shed", 1)
        tour = [] if part is None else self.tour(part)
        spec["turn"] = "\n".join([*tour, *self.block(2), ask, *self.block(2)])
        spec["turn_end"] = "\n".join([*self.block(1), *self.calls])
        spec["round_end"] = self.code(0)
        for phase in ("setup", "turn", "turn_end", "round_end"):
            # A hook could keep the tour from ever running.
            if part is None or phase != "turn":
                self.hooks(phase)
        winners = self.looking(luck.choice(["players", "anyone"]))
        spec["ends"]["late"] = {"when": f"round_number > {luck.randint(2, 5)}", "winners": winners}
        spec["ends"]["sudden"] = {"when": f"turn_number > 5 and {self.looking('bool')}"}
        spec["metrics"] = {"amount": self.looking("number")}
        spec["invariants"] = {"claim": self.looking("bool")}
        # A strategy may look only at what its player sees.
        ratings = {
            "spend": "amount - me.cash % 3",
            "pass": "turn_number > 2",
            "shed": "card is coin",
        }
        spec["strategies"] = {"careful": ratings}
        return spec


def program(luck, risk=None, part=None):
    """The text of a game for 2 to 4 players. With a `risk` of 0 it has no form that may fault.

    With a `part`, every turn starts with that share of all the forms.
    """
    return dump(Writer(luck, risk, luck.random() < 0.3 if part is None else part % 2).game(part))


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
