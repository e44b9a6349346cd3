"""Short specs whose declarations multiply, for trying each limit from both sides."""

from gamekit import limits

HEAD = "gamekit: 1\nturn: ask me to pass\n"
MANY = 10_000
FIELDS = limits.MAX_FIELD_VALUES // MANY
TEXT = limits.MAX_DECLARED_CHARACTERS // MANY


def _entries(n, form):
    return "{" + ", ".join(form.replace("#", str(i)) for i in range(n)) + "}"


def _deck(settings):
    return f"{HEAD}cards: {{deck: {{c: {{numbered: {MANY}, {settings}}}}}}}"


def sorts_of_pieces(n):
    return f"{HEAD}pieces: {_entries(n, 'p#x: {each: player, count: 5000}')}"


def pieces_times_state(n):
    return f"{HEAD}pieces: {{p: {{each: player, count: 5000, state: {_entries(n, 'f#: 0')}}}}}"


def pieces_times_label(n):
    names = f"players: {{names: [{'x' * n}, {'y' * n}]}}\n"
    return f"{HEAD}{names}pieces: {{p: {{each: player, count: 5000}}}}"


def cards_times_fields(n):
    return _deck(f"fields: {_entries(n, 'f#: 0')}")


def cards_times_given_values(n):
    return _deck(f"fields: {_entries(n, 'f#: number')}, {_entries(n, 'f#: 1')[1:-1]}")


def cards_times_other_kinds(n):
    return _deck("count: 1") + f"\nkinds: {_entries(n, 'k#: {fields: {f#: 0}}')}"


def spaces_times_state(n):
    return f"{HEAD}spaces: {{s: {{numbered: {MANY}, state: {_entries(n, 'f#: 0')}}}}}"


def cards_times_about(n):
    return _deck(f"about: {'x' * n}")


def cards_times_label(n):
    return _deck(f"name: {'🎲' * n}")


def cards_times_slots(n):
    return _deck(f"name: '{'{number}' * n}'")


def cards_times_label_of_kind(n):
    cards = _entries(MANY, "c#: {kind: k}")
    return f"{HEAD}kinds: {{k: {{name: {'x' * n}}}}}\ncards: {{deck: {cards}}}"


def combined_types(n):
    types = ", ".join(f"t{i}" for i in range(n))
    return _deck(f"combine: [{types}]") + f"\ntypes: {_entries(n, 't#: [v#]')}"


def series_of_cards(n):
    return f"{HEAD}cards: {{deck: {_entries(n, 'c#x: {numbered: 5000}')}}}"


def tracks_times_spaces(n):
    tracks = _entries(n, f"t#: [s_1 to s_{MANY}]")
    return f"{HEAD}spaces: {{s: {{numbered: {MANY}}}}}\ntracks: {tracks}"


def zones_after_most_fields(n):
    """The last limit to be checked, behind all that the others allow."""
    zones = _entries(n, "z#: {seen_by: everyone}")[1:-1]
    stock = "stock: {holds: deck, seen_by: everyone}"
    return cards_times_given_values(FIELDS - 1) + f"\nzones: {{{stock}, {zones}}}"


# For each, a size that loads, the least or nearly the least that does not, and one far past it.
MULTIPLIED = {
    sorts_of_pieces: (limits.MAX_ALL_PIECES // MANY, limits.MAX_ALL_PIECES // MANY + 1, 1_000),
    pieces_times_state: (FIELDS, FIELDS + 1, 20_000),
    pieces_times_label: (TEXT - 10, TEXT, 1_000_000),
    cards_times_fields: (FIELDS - 1, FIELDS, 20_000),
    cards_times_given_values: (FIELDS - 1, FIELDS, 10_000),
    cards_times_other_kinds: (FIELDS - 1, FIELDS, 5_000),
    spaces_times_state: (FIELDS - 1, FIELDS, 20_000),
    cards_times_about: (TEXT - 20, TEXT, 1_000_000),
    cards_times_label: (TEXT - 20, TEXT, 500_000),
    cards_times_slots: (TEXT // 20, TEXT // 8, 100_000),
    cards_times_label_of_kind: (TEXT, TEXT + 1, 1_000_000),
    combined_types: (limits.MAX_COMBINED_TYPES, limits.MAX_COMBINED_TYPES + 1, 10_000),
    series_of_cards: (2, 3, 10_000),
    tracks_times_spaces: (limits.MAX_STATE_SIZE // MANY, limits.MAX_STATE_SIZE // MANY + 1, 10_000),
    zones_after_most_fields: (1, limits.MAX_STATE_SIZE // MANY, 10_000),
}
