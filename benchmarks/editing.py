"""How soon `gamekit lsp` answers an edit to the longest shipped spec, beside `gamekit check`.

The two take turns, and each is timed by the clock, from outside. Every edit makes a new game with
no mistake in it. The answer has all but the warnings about secrets, which follow in a pause and
are left to finish before the next timing. It exits 1 over the target.
"""

import asyncio
import statistics
import subprocess
import sys
import time

import psutil
import pytest_lsp
from lsprotocol import types

from gamekit.spec.catalogue import FOLDER

TARGET, ROUNDS = 1 / 3, 9
GAMEKIT = [sys.executable, "-m", "gamekit"]


async def until_idle():
    (server,), spent = psutil.Process().children(), None
    while spent != (spent := server.cpu_times()[:2]):
        await asyncio.sleep(0.7)


async def measure(path):
    text, uri = path.read_text("utf-8"), path.as_uri()
    client = await pytest_lsp.ClientServerConfig([*GAMEKIT, "lsp"]).start()
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    item = types.TextDocumentItem(uri, "yaml", 0, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    await until_idle()
    edits, checks = [], []
    for version in range(1, ROUNDS + 1):
        edited = text.replace("\nturn: |\n", f'\nturn: |\n  say "edit {version}"\n')
        assert edited != text
        change = types.TextDocumentContentChangeWholeDocument(edited)
        document = types.VersionedTextDocumentIdentifier(version, uri)
        start = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        edits.append(time.perf_counter() - start)
        assert not client.diagnostics[uri]
        await until_idle()
        start = time.perf_counter()
        subprocess.run([*GAMEKIT, "check", path], check=True, capture_output=True)
        checks.append(time.perf_counter() - start)
    await client.shutdown_session()
    await client.stop()
    return statistics.median(edits), statistics.median(checks)


def main():
    path = max(FOLDER.glob("*.yaml"), key=lambda each: each.read_text("utf-8").count("\n"))
    edit, check = asyncio.run(measure(path))
    print(f"{path.name}: an edit {edit * 1000:.0f} ms, `gamekit check` {check * 1000:.0f} ms")
    print(f"ratio {edit / check:.2f}; the target is {TARGET:.2f}")
    return edit / check > TARGET


if __name__ == "__main__":
    sys.exit(main())
