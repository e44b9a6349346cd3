"""Does what an editor does, counting columns in UTF-16 as VS Code does."""

import asyncio
import itertools
import re

from lsprotocol import types

GAME = """\
gamekit: 1
name: Toy Shop
options:
  wage: {default: 2, about: Paid each turn}
types:
  colour: [red, green]
player:
  cash: {start: 5, about: "Starts low, and grows by {wage}"}
  bid: {min: 0, max: 9, seen_by: owner}
table: {cash: 0}
kinds:
  toy: {fields: {price: number}, about: "Costs {price}."}
cards:
  deck:
    rex: {kind: toy, price: 3, count: 4}
    chip: {combine: [colour], numbered: 2}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
turn: |
  earn(wage)  # wage day
  move 1 card from stock to me.hand
  ask me to buy, pass
  if count(stock) == 0: end sold_out
actions:
  buy:
    name: Buy {gift}
    choose: gift in me.hand where gift is toy
    do: pay(gift)
rules:
  earn(amount): me.cash += amount
  pay(toy): |
    let due = min(toy.price, me.cash)
    me.cash -= due
    table.cash += due
    me.bid = 0
  spare: count(toys) + red_1.number
ends:
  sold_out:
story:
  buy: "{me} bought {gift}"
strategies:
  keen: {buy: gift.price}
metrics: {spares: spare()}
"""
VARIANT = """\
gamekit: 1
extends: shop.yaml
name: Rich Start
set:
  wage: 4
  player.cash: {start: 9}
  rex: {price: 1}
after:
  earn: me.cash += amount
"""
SCENARIOS = """\
gamekit: 1
game: shop.yaml
scenarios:
  A buy costs cash:
    set: {wage: 1}
    given: me.cash = 7
    cards: rex
    steps:
      - buy rex
      - expect: p0.cash == 5
"""
_VERSIONS = itertools.count(1)


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Desk:
    def __init__(self, client, folder):
        self.client, self.folder, self.texts = client, folder, {}
        for name, text in (("shop", GAME), ("rich", VARIANT), ("tests", SCENARIOS)):
            (folder / f"{name}.yaml").write_text(text, "utf-8")

    def uri(self, name):
        return (self.folder / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, name):
        return self.texts.get(name) or (self.folder / name).read_text("utf-8")

    async def type(self, name, text=None):
        """Opens or changes a file without saving it, and gives its diagnostics."""
        uri, version = self.uri(name), next(_VERSIONS)
        text = self.text(name) if text is None else text
        self.client.diagnostics.pop(uri, None)
        if name in self.texts:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "yaml", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = text
        return await self.told(name)

    def forget(self, name):
        del self.client.diagnostics[self.uri(name)]

    async def told(self, name):
        async with asyncio.timeout(60):
            while self.uri(name) not in self.client.diagnostics:
                await asyncio.sleep(0.002)
        return list(self.client.diagnostics[self.uri(name)])

    def close(self, name):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))
        del self.texts[name]

    def at(self, name, marked):
        """The arguments of a request at the `‸` in some words of the file."""
        text, (before, after) = self.text(name), marked.split("‸")
        lines = re.split(r"\r\n|\n", text[: text.index(before + after) + len(before)])
        position = types.Position(len(lines) - 1, units(lines[-1]))
        return {"text_document": self.document(name), "position": position}

    def _offset(self, text, position):
        *above, line = text.split("\n")[: position.line + 1]
        before = line.encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(each) + 1 for each in above) + len(before)

    def words(self, name, range):
        text = self.text(name)
        return text[self._offset(text, range.start) : self._offset(text, range.end)]

    def shown(self, location):
        name = location.uri.rpartition("/")[2]
        return name, location.range.start.line + 1, self.words(name, location.range)

    def edited(self, edit):
        """The new text of each file that a workspace edit changes."""
        texts = {}
        for uri, changes in edit.changes.items():
            text = self.text(name := uri.rpartition("/")[2])
            for each in sorted(changes, key=lambda each: each.range.start, reverse=True):
                start, end = (self._offset(text, at) for at in (each.range.start, each.range.end))
                text = text[:start] + each.new_text + text[end:]
            texts[name] = text
        return texts
