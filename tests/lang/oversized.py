"""Specs of any size along one axis, for trying each limit from both sides."""

from gamekit import limits

HEAD = "gamekit: 1\ntable: {n: 0}\nends: {done: {}}\n"
ENDS = "turn: end done\n"


def _turn(lines):
    return HEAD + "turn: |\n" + "".join(f"  {line}\n" for line in (*lines, "end done"))


def players(n):
    return f"{HEAD}{ENDS}players: {n}"


def cards(n):
    return HEAD + ENDS + "cards:\n  deck:\n" + "".join(f"    c{i}:\n" for i in range(n))


def copies(n):
    return (
        f"{HEAD}cards: {{deck: {{a: {{count: {n // 2}}}, b: {{count: {n - n // 2}}}}}}}\n"
        "zones: {pile: {holds: deck, shuffled: true, seen_by: nobody}, hand: {seen_by: everyone}}\n"
        "turn: |\n  move 50 cards from pile to hand\n  end done"
    )


def spaces(n):
    return f"{HEAD}{ENDS}spaces: {{a: {{numbered: {n - 1}}}, b: {{}}}}"


def pieces(n):
    return f"{HEAD}{ENDS}players: 1\npieces: {{pawn: {{each: player, count: {n}}}}}"


def zones(n):
    return (
        f"{HEAD}{ENDS}spaces: {{a: {{numbered: {n}}}}}\ncards: {{deck: {{c: {{count: 999}}}}}}\n"
        "zones: {pile: {holds: deck, seen_by: nobody}, heap: {each: space, seen_by: everyone}}"
    )


def actions(n):
    """The action that would pass the limit goes in steps, and there is no room for those."""
    choices = f"[a in 1 to 1000, b in 1 to {min(n, 1000)}]"
    more = ", more: {choose: c in 1 to 9}" * (n > 1000)
    return f"{HEAD}{ENDS}actions: {{pick: {{choose: {choices}}}{more}}}"


def turn_limit(n):
    return f"{HEAD}{ENDS}turn_limit: {n}"


def expression_depth(n):
    return _turn(["table.n = " + " + ".join(["table.n"] * (n - 2))])


def block_depth(n):
    return _turn([" " * i + f"if table.n < {n - i}:" for i in range(n)] + [" " * n + "table.n = 1"])


def elifs(n):
    return _turn([f"{'elif' if i else 'if'} table.n == {i}: table.n = 1" for i in range(n + 1)])


def loop_depth(n):
    return _turn([" " * i + "repeat table.n + 1:" for i in range(n)] + [" " * n + "table.n = 0"])


def call_chain(n):
    rules = "".join(f"  r{i}: r{i + 1}()\n" for i in range(n - 2))
    return _turn(["r0()"]) + f"rules:\n{rules}  r{n - 2}: table.n += 1\n"


def code(n):
    return _turn(["table.n = 1 #".ljust(n - len("\nend done\n"), "#")])


def expanded_code(n):
    """A short spec, in which every `ask` lists a long action again."""
    condition = " and ".join(["any(p in players where p.number > table.n)"] * 30)
    return _turn(["ask me to a"] * n) + f"actions: {{a: {{when: {condition}}}}}"


def recursion(n):
    return _turn([f"dive({n})"]) + "rules:\n  dive(n): |\n    if n > 0:\n      dive(n - 1)\n"


def decisions(n):
    return _turn([f"repeat {n}:", "  ask me to pass"])


def steps(n):
    return _turn([f"repeat {n}:", "  table.n = 1 - table.n"])


def doubling_calls(n):
    rules = "".join(f"  r{i}: |\n    r{i + 1}()\n    r{i + 1}()\n" for i in range(n))
    return _turn(["r0()"]) + f"rules:\n{rules}  r{n}: table.n = 1 - table.n\n"


def turns_without_decisions(n):
    return f"{HEAD}turn_limit: {n}\nturn: |\n  repeat 200:\n    table.n = 1 - table.n\n"


def list_length(n):
    return _turn([f"let xs = 1 to {n}", "table.n = last(xs)"])


def outcomes(n):
    return _turn([f"table.n = roll_die({n})"])


def chosen_number(n):
    return _turn([f"table.n = {n}", "table.n = sum(choose 1 xs in 1 to table.n)"])


# For each, a size that works, one that does not, and the code of the refusal.
AT_LOAD = {
    players: (limits.MAX_PLAYERS, limits.MAX_PLAYERS + 1, "out-of-range"),
    cards: (limits.MAX_CARDS, limits.MAX_CARDS + 1, "too-big"),
    copies: (limits.MAX_CARD_COPIES, limits.MAX_CARD_COPIES + 1, "too-big"),
    spaces: (limits.MAX_SPACES, limits.MAX_SPACES + 1, "too-big"),
    pieces: (limits.MAX_PIECES, limits.MAX_PIECES + 1, "out-of-range"),
    zones: (limits.MAX_STATE_SIZE // 1000 - 2, limits.MAX_STATE_SIZE // 1000, "too-big"),
    actions: (limits.MAX_ACTIONS // 1000, limits.MAX_ACTIONS // 1000 + 1, "too-big"),
    turn_limit: (limits.MAX_TURN_LIMIT, limits.MAX_TURN_LIMIT + 1, "out-of-range"),
    expression_depth: (limits.MAX_EXPRESSION_DEPTH, limits.MAX_EXPRESSION_DEPTH + 1, "too-deep"),
    block_depth: (limits.MAX_BLOCK_DEPTH, limits.MAX_BLOCK_DEPTH + 1, "too-deep"),
    elifs: (limits.MAX_BLOCK_DEPTH, limits.MAX_BLOCK_DEPTH + 1, "too-deep"),
    loop_depth: (limits.MAX_LOOP_DEPTH, limits.MAX_LOOP_DEPTH + 1, "too-deep"),
    call_chain: (limits.MAX_CALL_CHAIN, limits.MAX_CALL_CHAIN + 1, "too-deep"),
    code: (limits.MAX_CODE_CHARACTERS, limits.MAX_CODE_CHARACTERS + 1, "too-big"),
    expanded_code: (2, 2_000, "too-big"),
}
IN_PLAY = {
    recursion: (limits.MAX_RECURSION, limits.MAX_RECURSION + 1, "too-deep"),
    decisions: (limits.MAX_DECISIONS_IN_A_TURN, limits.MAX_DECISIONS_IN_A_TURN + 1, "endless"),
    steps: (limits.MAX_STEPS // 20, limits.MAX_STEPS, "endless"),
    doubling_calls: (12, 27, "endless"),
    turns_without_decisions: (2_000, limits.MAX_TURN_LIMIT, "endless"),
    list_length: (limits.MAX_LIST, limits.MAX_LIST + 1, "too-big"),
    outcomes: (limits.MAX_OUTCOMES, limits.MAX_OUTCOMES + 1, "out-of-range"),
    chosen_number: (limits.MAX_CHOSEN_NUMBER, limits.MAX_CHOSEN_NUMBER + 1, "out-of-range"),
}
