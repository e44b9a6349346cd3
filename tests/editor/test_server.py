"""`gamekit lsp`, through a client."""

import random
import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

import gamekit
from gamekit.editor.features.painting import LEGEND
from gamekit.testing import read_scenarios
from tests.editor.desk import GAME, SCENARIOS, VARIANT

pytestmark = pytest.mark.asyncio(loop_scope="module")

# --- Diagnostics


async def test_mistakes_come_and_go_with_the_unsaved_text(desk):
    assert await desk.type("shop.yaml") == []
    text = GAME.replace("me.cash +=", "me.csah +=").replace("shuffled", "shufled")
    found = await desk.type("shop.yaml", text)
    (desk.folder / "saved.yaml").write_text(text)
    with pytest.raises(gamekit.SpecError) as caught:
        gamekit.load(desk.folder / "saved.yaml")
    assert [each.code for each in found] == [each.code for each in caught.value.diagnostics]
    assert [desk.words("shop.yaml", each.range) for each in found] == ["shufled", ".csah"]
    assert await desk.type("shop.yaml", GAME) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("me.cash +=", "me.csah +="),
        ("me.bid", "bid"),
        ("shuffled", "shufled"),
        ("by {wage}", "by {wages}"),
        ("holds: deck", "holds: dekc"),
        ("seen_by: nobody", "seen_by: nobdy"),
        ("end sold_out", "end soldout"),
    ],
)
async def test_a_quick_fix_mends_a_slip(desk, right, wrong):
    found, *_ = await desk.type("shop.yaml", GAME.replace(right, wrong))
    asked = types.CodeActionParams(
        desk.document("shop.yaml"), found.range, types.CodeActionContext([found])
    )
    (fix,) = await desk.client.text_document_code_action_async(asked)
    assert desk.edited(fix.edit) == {"shop.yaml": GAME} and fix.diagnostics[0].code == found.code


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("words", ["déjà", "de\u0301ja\u0300", "🎲 👩‍👧", "a\u200bb\u2028c"])
async def test_positions_are_right_after_any_letters(desk, words, ending):
    line = f'say "{words} {{wage}} {words} {{wgae}}"\n  earn('
    text = "\ufeff" + GAME.replace("earn(", line, 1).replace("\n", ending)
    (found,) = await desk.type("shop.yaml", text)
    assert desk.words("shop.yaml", found.range) == "wgae"
    edits = await renamed(desk, "shop.yaml", f"{words} {{‸wage}}", "paye")
    assert edits["shop.yaml"] == re.sub(r"wage(?! day)", "paye", text)


async def test_editing_a_game_refreshes_its_variant_and_its_scenarios(desk):
    assert await desk.type("rich.yaml") == await desk.type("tests.yaml") == []
    desk.forget("rich.yaml"), desk.forget("tests.yaml")
    assert await desk.type("shop.yaml", GAME.replace("cash", "coins")) == []
    assert "player.cash" in [desk.words("rich.yaml", e.range) for e in await desk.told("rich.yaml")]
    assert [desk.words("tests.yaml", e.range) for e in await desk.told("tests.yaml")] == [
        ".cash"
    ] * 2
    desk.forget("rich.yaml")
    desk.close("shop.yaml")
    assert await desk.told("rich.yaml") == []


async def test_a_mistake_in_a_spreadsheet_is_shown_where_it_is_named(desk):
    (sheet := desk.folder / "more.csv").write_text("Name,Kind,Price\nHamm,toy,lots")
    (found,) = await desk.type("rich.yaml", VARIANT + "cards: {deck: more.csv}")
    assert desk.words("rich.yaml", found.range) == "more.csv" and "more.csv:2:10" in found.message
    assert desk.shown(found.related_information[0].location) == ("more.csv", 2, "lots")
    desk.forget("rich.yaml")
    sheet.write_text("Name,Kind,Price\nHamm,toy,2")
    saved = types.FileEvent(sheet.as_uri(), types.FileChangeType.Changed)
    desk.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([saved]))
    assert await desk.told("rich.yaml") == []


async def test_a_warning_about_a_secret_follows_and_stays_while_typing(desk):
    text = GAME.replace("  ask me to", "  let guess = p1.bid\n  ask me to")
    text = text.replace("  if count(stock)", "  me.cash += guess\n  if count(stock)")
    if not (found := await desk.type("shop.yaml", text)):
        desk.forget("shop.yaml")
        found = await desk.told("shop.yaml")
    (moved,) = await desk.type("shop.yaml", text.replace("turn: |", "turn: |\n  earn(1)"))
    assert (moved.code, moved.range.start.line) == ("kept-secret", found[0].range.start.line + 1)
    assert await desk.type("shop.yaml", GAME) == []


async def test_other_yaml_is_left_alone(desk):
    assert await desk.type("ci.yaml", "jobs: [gamekit, {") == []


# --- Completion


async def completions(desk, name, old, new):
    await desk.type(name, desk.text(name).replace(old, new.replace("‸", ""), 1))
    found = await desk.client.text_document_completion_async(
        types.CompletionParams(**desk.at(name, new))
    )
    return {each.label: each for each in found}


@pytest.mark.parametrize(
    ("old", "new", "wanted", "unwanted"),
    [
        ("zones:", "scor‸\nzones:", "score setup tracks", "options wage"),
        ("    do: pay", "    wh‸\n    do: pay", "when prefer", "choose wage"),
        ("true, seen_by: nobody}", "true, ‸", "seen_by ordered", "holds"),
        ("count: 4}", "count: 4, a‸}", "about", "count wage"),
        ("price: 3, count: 4}", "count: 4, ‸}", "price", "cash"),
        ("seen_by: nobody", "seen_by: n‸, name: Pile", "nobody owner", "deck"),
        ("kind: toy", "kind: t‸, name: Rex", "toy", "wage"),
        ("by {wage}", "by {w‸}", "wage", "stock"),
        ("me.bid = 0", "me.bid = d‸", "due toy wage stock earn count players", "amount gift cash"),
        ("me.bid = 0", "if me.‸", "cash bid hand seat", "price wage"),
        ("me.bid = 0", "let x = players.‸", "", "cash"),
        ("me.bid = 0", "let x = sum(p.‸", "cash price", "wage"),
        ("me.bid = 0", "move stock.top.‸", "price colour", "cash"),
        ("me.bid = 0", "let x = stock.‸", "top", "price"),
        (
            "ends:",
            "  far: ring_1.‸\nspaces: {ring: {numbered: 2}}\n"
            "pieces: {pawn: {state: {at: space}}}\nends:",
            "pawns pawn number",
            "top",
        ),
        ("me.bid = 0", "let x = table.‸", "cash", "bid"),
        ("me.bid = 0", "let x = best(p in players by p.cash).‸", "bid", "price"),
        ("me.bid = 0", "if nonsense and any(c in stock where c.‸", "price", "cash"),
        ("me.bid = 0", 'say "has {me.‸', "cash", "price"),
        ("me.bid = 0", 'say "has w‸ too"', "", "wage"),
        ("me.bid = 0", "# has w‸ too", "", "wage"),
        ("me.bid = 0", "ask me to b‸ ", "buy pass", "earn wage"),
        ("me.bid = 0", "end s‸ ", "sold_out turn", "stock"),
        ("gift is toy", "gift is t‸ ", "toy empty", "price"),
        ("bought {gift}", "bought {g‸}", "gift wage", "due"),
    ],
)
async def test_completion_in_a_game(desk, old, new, wanted, unwanted):
    found = await completions(desk, "shop.yaml", old, new)
    assert {*wanted.split()} <= found.keys() and found.keys().isdisjoint(unwanted.split())


@pytest.mark.parametrize(
    ("name", "old", "new", "wanted", "unwanted"),
    [
        ("rich", "after:\n", "after:\n  p‸\n", "pay buy toy rex turn", "wage stock"),
        ("rich", "  wage: 4", "  w‸\n  wage: 4", "wage rex stock", "turn"),
        ("rich", "  wage: 4", "  player.‸\n  wage: 4", "cash bid", "price"),
        ("rich", "{price: 1}", "{name: T, ‸}", "price count", "cash"),
        ("rich", "+= amount", "+= am‸", "amount wage", "due"),
        ("rich", "extends: shop.yaml", "extends: s‸", "shop.yaml hearts", "rich.yaml"),
        ("tests", "p0.cash == 5", "p0.‸", "cash hand", "price"),
        ("tests", "- buy rex", "- buy rex\n      - wai‸", "waiting_for expect", "turn"),
    ],
)
async def test_completion_in_other_files(desk, name, old, new, wanted, unwanted):
    found = await completions(desk, f"{name}.yaml", old, new)
    assert {*wanted.split()} <= found.keys() and found.keys().isdisjoint(unwanted.split())


async def test_a_completion_replaces_what_is_typed_and_says_what_it_is(desk):
    score = (await completions(desk, "shop.yaml", "zones:", "scor‸\nzones:"))["score"]
    assert (desk.words("shop.yaml", score.text_edit.range), score.text_edit.new_text) == (
        "scor",
        "score: ",
    )
    found = await completions(desk, "shop.yaml", "me.bid = 0", "me.bid = ab‸")
    assert (
        found["abs"].detail == "abs(n)" and "without its sign" in found["abs"].documentation.value
    )
    assert found["due"].detail == "a number"


# --- Hover, definitions and references


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        (
            "me.ca‸sh +=",
            ["`cash` of each player: a number", "grows by 2", "by everyone", "Rich Start (`set`)"],
        ),
        ("me.b‸id", ["Seen by its owner."]),
        ("from st‸ock", ["a collection of cards", "Seen by nobody."]),
        ("e‸arn(wage)", ["rule `earn(amount)`", "Changed by Rich Start (`after`)."]),
        ("s‸pare()", ["gives a number"]),
        ("r‸ex:", ["4 copies, price 3", "Costs 3."]),
        ("-= d‸ue", ["`due`: a number"]),
        ("c‸ount(stock)", ["`count(", "how many"]),
        ("sh‸uffled", ["random order"]),
    ],
)
async def test_hover(desk, marked, words):
    # Neither a line that is no YAML nor one that is no code gets in the way.
    await desk.type(
        "shop.yaml",
        GAME.replace("ends:", "oops\nends:").replace("me.bid = 0", "me.bid = 0\n    if ("),
    )
    found = await desk.client.text_document_hover_async(
        types.HoverParams(**desk.at("shop.yaml", marked))
    )
    assert [each for each in words if each not in found.contents.value] == []


async def test_hover_names_shipped_house_rules_and_keeps_text_as_text(desk):
    text = "gamekit: 1\nextends: crazy_eights\noptions: {x: {default: 1, about: '![a](b) <i>'}}\n"
    await desk.type("mine.yaml", text + "before: {play: ''}")
    asked = [types.HoverParams(**desk.at("mine.yaml", each)) for each in ("pl‸ay", "‸x:")]
    play, option = [(await desk.client.text_document_hover_async(e)).contents.value for e in asked]
    assert "Action Cards (" in play and "mine.yaml (`before`)" in play
    assert r"\!\[a\](b) \<i\>" in option


@pytest.mark.parametrize(
    ("name", "marked", "target"),
    [
        ("shop", "table.c‸ash", ("shop.yaml", 10, "cash")),
        ("shop", "count(to‸ys)", ("shop.yaml", 12, "toy")),
        ("shop", "red‸_1", ("shop.yaml", 16, "chip")),
        ("shop", "end so‸ld_out", ("shop.yaml", 39, "sold_out")),
        ("shop", "buy: gi‸ft.price", ("shop.yaml", 28, "gift")),
        ("rich", "player.ca‸sh", ("shop.yaml", 8, "cash")),
        ("rich", "{pr‸ice: 1}", ("shop.yaml", 12, "price")),
        ("rich", "ea‸rn:", ("shop.yaml", 31, "earn")),
        ("rich", "am‸ount", ("shop.yaml", 31, "amount")),
        ("rich", "sh‸op.yaml", ("shop.yaml", 1, "")),
        ("tests", "- b‸uy", ("shop.yaml", 26, "buy")),
        ("tests", "p0.‸cash", ("shop.yaml", 8, "cash")),
    ],
)
async def test_definition(desk, name, marked, target):
    await desk.type(f"{name}.yaml")
    asked = types.DefinitionParams(**desk.at(f"{name}.yaml", marked))
    assert list(map(desk.shown, await desk.client.text_document_definition_async(asked))) == [
        target
    ]


async def test_references_reach_closed_files_and_pass_over_namesakes(desk):
    (desk.folder / "other.yaml").write_text(GAME)
    await desk.type("rich.yaml")
    asked = types.ReferenceParams(types.ReferenceContext(False), **desk.at("rich.yaml", "me.‸cash"))
    found = [
        desk.shown(each)[:2] for each in await desk.client.text_document_references_async(asked)
    ]
    lines = {"rich": (6, 9), "shop": (31, 33, 34), "tests": (6, 10)}
    assert found == [(f"{name}.yaml", line) for name in lines for line in lines[name]]


# --- Renaming


async def renamed(desk, name, marked, new):
    asked = types.RenameParams(new_name=new, **desk.at(name, marked))
    return desk.edited(await desk.client.text_document_rename_async(asked))


@pytest.mark.parametrize(
    ("marked", "results"),
    [
        ("‸wage:", ["by {fresh}", "earn(fresh)  # wage day", "  fresh: 4", "{fresh: 1}"]),
        ("me.‸cash", ["player.fresh", "table.cash", "A buy costs cash", "p0.fresh"]),
        ("‸price: number", ["Costs {fresh}", "rex: {fresh: 1}", "toy.fresh", "gift.fresh"]),
        ("is ‸toy", ["kind: fresh", "pay(fresh toy)", "count(freshes)", "toy.price"]),
        ("min(‸toy", ["pay(toy fresh)", "fresh.price", "is toy"]),
        ("earn(‸amount", ["earn(fresh)", "earn: me.cash += fresh"]),
        ("‸gift in", ["Buy {fresh}", "pay(fresh)", "bought {fresh}", "fresh.price"]),
        ("[‸red", ["fresh_1.number"]),
        ("to ‸buy", ['fresh: "{me}', "{fresh: gift", "- fresh rex", "A buy"]),
        ("‸rex:", ["cards: fresh", "- buy fresh", "fresh: {price: 1}"]),
    ],
)
async def test_rename(desk, marked, results):
    await desk.type("shop.yaml")
    texts = {"rich.yaml": VARIANT, "tests.yaml": SCENARIOS}
    texts |= await renamed(desk, "shop.yaml", marked, "fresh")
    assert [each for each in results if each not in "".join(texts.values())] == []
    for name, text in texts.items():
        (desk.folder / name).write_text(text, "utf-8")
    assert not gamekit.load(desk.folder / "rich.yaml").warnings
    read_scenarios(desk.folder / "tests.yaml")[0].run()


@pytest.mark.parametrize(
    ("marked", "new", "words"),
    [
        ("‸wage:", "stock", "already the name"),
        ("‸wage:", "move", "cannot be a name"),
        ("‸amount)", "me too", "cannot be a name"),
        ("‸gift in", "wage", "taken for another"),
        ("‸count(stock)", "size", "built in"),
        ("‸red_1", "one", "named after `chip`"),
    ],
)
async def test_a_rename_that_would_change_the_game_is_refused(desk, marked, new, words):
    await desk.type("shop.yaml", GAME.replace("do: pay(gift)", 'do: say "{wage}"'))
    with pytest.raises(JsonRpcException, match=words):
        await renamed(desk, "shop.yaml", marked, new)


async def test_a_rename_follows_the_folders_that_the_editor_gains_and_loses(desk):
    (more := desk.folder / "more").mkdir()
    (more / "far.yaml").write_text(VARIANT.replace("shop.yaml", "../shop.yaml"))
    folders = [types.WorkspaceFolder(more.as_uri(), "more")]
    asked = types.RenameParams(new_name="fresh", **desk.at("shop.yaml", "‸wage:"))
    for added, removed in (folders, []), ([], folders):
        desk.client.workspace_did_change_workspace_folders(
            types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(added, removed))
        )
        edit = await desk.client.text_document_rename_async(asked)
        assert ((more / "far.yaml").as_uri() in edit.changes) == bool(added)


async def test_what_a_spreadsheet_or_a_shipped_game_names_is_not_renamed(desk):
    (desk.folder / "more.csv").write_text("Name,Size\nHamm,2")
    sheet = "cards: {deck: {file: more.csv, kind: pig, columns: {name: Name}}}\n"
    await desk.type(
        "rich.yaml", f"{VARIANT}{sheet}kinds: {{pig: {{fields: {{size: 1}}}}}}\nscore: hamm.size"
    )
    await desk.type("mine.yaml", "gamekit: 1\nextends: pig\nafter: {roll: ''}")
    for name, marked, words in [
        ("rich.yaml", "‸hamm", "comes from more.csv"),
        ("rich.yaml", "hamm.‸size", "uses the old name"),
        ("mine.yaml", "‸roll", "comes with gamekit"),
    ]:
        with pytest.raises(JsonRpcException, match=words):
            await renamed(desk, name, marked, "fresh")


# --- Modules

BANK = """\
gamekit: 1
module: true
rules:
  borrow(sum): me.cash += sum + wage
  spare_rule(player who): borrow(who.cash)
"""


async def test_a_module_is_checked_with_a_game_that_uses_it(desk):
    assert await desk.type("bank.yaml", BANK) == []
    (found,) = await desk.type("bank.yaml", BANK.replace("+ wage", "+"))
    assert found.code == "syntax"
    await desk.type(
        "shop.yaml", GAME.replace("earn(wage)", "earn(1)\n  borrow(1)") + "uses: bank.yaml"
    )
    used, unused = await desk.type("bank.yaml", BANK.replace(".cash", ".csah"))
    assert (used.severity, unused.severity) == (1, 2) and "shop.yaml" in unused.message
    await desk.type("bank.yaml", BANK)
    assert "bid" in await completions(desk, "bank.yaml", "who.cash", "who.‸")
    assert "spare_rule" in await completions(desk, "shop.yaml", "me.bid = 0", "spa‸\n    ")
    assert "melds" in await completions(
        desk, "shop.yaml", "uses: bank.yaml", "uses: [bank.yaml, m‸]"
    )


async def test_names_are_followed_into_a_module_and_out_of_it(desk):
    (desk.folder / "bank.yaml").write_text(BANK)
    await desk.type(
        "shop.yaml", GAME.replace("earn(wage)", "earn(1)\n  borrow(1)") + "uses: bank.yaml"
    )
    asked = types.DefinitionParams(**desk.at("shop.yaml", "‸borrow"))
    (found,) = await desk.client.text_document_definition_async(asked)
    assert desk.shown(found) == ("bank.yaml", 4, "borrow")
    for marked, old in (("‸borrow", "borrow"), ("me.‸cash", "cash")):
        texts = await renamed(desk, "shop.yaml", marked, "fresh")
        assert texts["bank.yaml"] == BANK.replace(old, "fresh")
    (desk.folder / "twin.yaml").write_text(desk.text("shop.yaml"))
    with pytest.raises(JsonRpcException, match="would make a mistake"):
        await renamed(desk, "shop.yaml", "me.‸cash", "fresh")


# --- The outline and colours


async def outline(desk, name):
    asked = types.DocumentSymbolParams(desk.document(name))
    return await desk.client.text_document_document_symbol_async(asked)


async def colours(desk, name):
    asked = types.SemanticTokensParams(desk.document(name))
    data = (await desk.client.text_document_semantic_tokens_full_async(asked)).data
    line = start = 0
    for down, across, length, colour, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, across + (0 if down else start)
        at = types.Range(types.Position(line, start), types.Position(line, start + length))
        yield line + 1, desk.words(name, at), LEGEND.token_types[colour]


async def test_outline(desk):
    await desk.type("shop.yaml")
    top = {each.name: each for each in await outline(desk, "shop.yaml")}
    assert [each.name for each in top["rules"].children] == ["earn(amount)", "pay(toy)", "spare"]
    assert [each.name for each in top["cards"].children[0].children] == ["rex", "chip"]
    assert top["kinds"].children[0].children[0].kind == types.SymbolKind.Field
    assert desk.words("shop.yaml", top["ends"].range) == "ends:\n  sold_out:\n"


async def test_colours(desk):
    await desk.type("shop.yaml", GAME.replace("earn(wage)", 'say "🎲 {me.cash + 1}!"'))
    found = [each[1:] async for each in colours(desk, "shop.yaml") if each[0] in (21, 23)]
    assert found == [
        *[("say", "keyword"), ('"🎲 {', "string"), ("me", "keyword"), ("cash", "property")],
        *[("+", "operator"), ("1", "number"), ('}!"', "string"), ("# wage day", "comment")],
        *[("ask", "keyword"), ("me", "keyword"), ("to", "keyword"), ("buy", "method")],
        ("pass", "keyword"),
    ]


# --- Any input

ODD = [
    *("gamekit: 1", "gamekit: [", "gamekit: 1\nturn: " + "(" * 500, "gamekit: 1\n\0\x1b"),
    *(
        "gamekit: 1\nextends: odd.yaml",
        'gamekit: 1\nextends: "a\\0.yaml"',
        "gamekit: 1\nextends: .",
    ),
    *(
        "gamekit: 1\nscenarios: 3\ngame: [a]",
        "gamekit: 1\nturn: &a [*a]",
        "- gamekit: 1\n- {gamekit: 2}",
    ),
    *("gamekit: 1\nset: {a.b.c: {d: [{}]}}\n'': x\nturn:", "gamekit: 1\rturn: x\r\r\nscore: y"),
]


async def ask_everything(desk, text, rng):
    found = await desk.type("odd.yaml", text)
    assert "internal-error" not in [each.code for each in found], text
    client, lines = desk.client, text.split("\n")
    line = rng.randrange(len(lines) + 1)
    position = types.Position(line, rng.randrange(len([*lines, ""][line]) + 3))
    at = {"text_document": desk.document("odd.yaml"), "position": position}
    await client.text_document_completion_async(types.CompletionParams(**at))
    await client.text_document_hover_async(types.HoverParams(**at))
    await client.text_document_definition_async(types.DefinitionParams(**at))
    await client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(True), **at)
    )
    await client.text_document_semantic_tokens_full_async(
        types.SemanticTokensParams(at["text_document"])
    )
    await outline(desk, "odd.yaml")
    try:
        await client.text_document_rename_async(types.RenameParams(new_name="fresh", **at))
    except JsonRpcException as error:
        assert error.code == types.LSPErrorCodes.RequestFailed, text


async def test_odd_files_get_answers(desk):
    for text in ODD:
        await ask_everything(desk, text, random.Random(1))


@pytest.mark.slow
async def test_half_typed_files_get_answers(desk):
    rng = random.Random(18)
    for _ in range(150):
        text = rng.choice([GAME, GAME, VARIANT, SCENARIOS])
        start = rng.randrange(11, len(text))
        typed = rng.choice(["", "", "\n", ": ", " ", "{", "[", '"', "- ", ".", "é", "#"])
        await ask_everything(
            desk, text[:start] + typed + text[start + rng.choice([0, 1, 9, 80]) :], rng
        )


async def test_a_message_that_is_no_json_does_not_end_it(desk):
    desk.client.protocol.writer.write(b"Content-Length: 3\r\n\r\n{\xff]")
    assert await desk.type("shop.yaml") == []
