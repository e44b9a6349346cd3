"""What `editors/` holds, and that the server knows every shipped game's names."""

import re
import shutil
import subprocess
import zipfile

import pytest

from gamekit.editor.analysis import BARE_GAME
from gamekit.editor.features import completion, descriptions, renaming
from gamekit.editor.positions import Lines
from gamekit.editor.workspace import Workspace
from gamekit.spec.catalogue import module_paths, shipped_paths
from gamekit.syntax.lines import cleaned
from tests.docs.pages import ROOT, blocks

SHIPPED = {**shipped_paths(), **module_paths()}
BARE = "gamekit: 1\nturn: ask me to pass\n"


def test_the_manual_gives_the_settings_that_are_shipped():
    for language, name in (("lua", "neovim.lua"), ("toml", "helix.toml")):
        (block,) = blocks("editors.md", language)
        assert block.text == (ROOT / "editors" / name).read_text("utf-8")


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 8), ("utf-16", 5), ("utf-32", 4)])
def test_columns_are_counted_as_the_editor_asks(encoding, column):
    lines = Lines("a\r\n🎲e\u0301 x", encoding)
    assert (lines.to_editor(1, 3), lines.from_editor(1, column)) == (column, 3)


@pytest.mark.slow
def test_the_extension_builds(tmp_path):
    if not (npm := shutil.which("npm")):
        pytest.skip("it needs npm")
    ignored = shutil.ignore_patterns("node_modules", "*.vsix")
    folder = shutil.copytree(ROOT / "editors/vscode", tmp_path / "vscode", ignore=ignored)
    for arguments in (["install", "--ignore-scripts"], ["run", "build"]):
        subprocess.run([npm, *arguments], cwd=folder, check=True)
    names = zipfile.ZipFile(folder / "gamekit.vsix").namelist()
    assert "extension/extension.js" in names
    assert "extension/node_modules/vscode-languageclient/package.json" in names
    assert not [each for each in names if "/vsce/" in each]


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_every_word_of_a_shipped_game_is_understood(name):
    """So a new key, node or word of the language that the server cannot follow fails here."""
    path, workspace = str(SHIPPED[name]), Workspace([str(ROOT / "rulespecs")])
    index = workspace.index(path)
    if index.analysis.host == BARE_GAME:
        pytest.skip("no shipped game says what this module's names mean")
    found = index.occurrences(path)
    for string in (each for each in index.strings[path] if each.role == "code"):
        words = re.findall(r"(?<!\w)[^\W\d]\w*", re.sub(r'"[^"\n]*"', "", cleaned(string.text)))
        lines = string.text.span.source.lines
        own = (each.location for each in found if each.string is string)
        assert set(words) <= {lines[at.line][at.start : at.end] for at in own}
    for each in found:
        if each.symbol in index.symbols.declarations:
            assert each.symbol.name in next(descriptions.paragraphs(index, each.symbol))
    # One field in use, of each game, is completed and renamed.
    fields = [each for each in found if each.symbol.sort == "field" and each.string.role == "code"]
    for each in [one for one in fields if index.definitions(one.symbol)][-1:]:
        _, offers = completion.complete(workspace, path, each.location.line, each.location.start)
        assert each.symbol.name in [offer.label for offer in offers]
        if "extends" not in index.trees[path] and each.symbol.name not in index.trees[path].get(
            "types", ()
        ):
            assert each.location in renaming.rename(workspace, index, each.symbol, "fresh")


@pytest.mark.slow
@pytest.mark.parametrize(
    "block", [*blocks("spec.md", "yaml"), *blocks("cards.md", "yaml")], ids=str
)
def test_every_name_in_the_manual_s_examples_can_be_renamed(block, tmp_path):
    text = block.text + "".join(
        f"{key}: {value}\n"
        for key, value in (("gamekit", 1), ("turn", "ask me to pass"))
        if not re.search(rf"^{key}:", block.text, re.M)
    )
    workspace, path = Workspace(), str(tmp_path.resolve() / "game.yaml")
    workspace.put(path, text)
    index = workspace.index(path)
    for each in (one for one in index.occurrences(path) if one.is_declaration):
        try:
            assert each.location in renaming.rename(workspace, index, each.symbol, "fresh")
        except renaming.Refusal as refusal:
            assert re.search("is built in|is named after", str(refusal)), each.symbol


@pytest.mark.parametrize(("name", "uses"), [("red", 2), ("worth", 2)])
def test_a_deck_s_entry_for_a_value_is_renamed_with_it(name, uses, tmp_path):
    workspace, path = Workspace(), str(tmp_path.resolve() / "game.yaml")
    deck = "{gem: {combine: [colour], fields: {worth: 1}}, red: {worth: 2}}"
    workspace.put(
        path,
        f"{BARE}types: {{colour: [red, blue]}}\ncards: {{deck: {deck}}}",
    )
    index = workspace.index(path)
    symbol = next(each.symbol for each in index.occurrences(path) if each.symbol.name == name)
    assert len(renaming.rename(workspace, index, symbol, "fresh")) == uses
