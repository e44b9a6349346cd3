"""The Language Server Protocol over standard input and output."""

from __future__ import annotations

import gc
import logging
import os
import sys
from importlib.metadata import version

from lsprotocol import types
from pygls import uris
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from gamekit.editor.analysis import real
from gamekit.editor.checking import Checking
from gamekit.editor.features import completion, descriptions, diagnostics, painting, renaming
from gamekit.editor.features.ranges import Ranges
from gamekit.editor.index import Index, Occurrence
from gamekit.editor.positions import Location
from gamekit.editor.workspace import Workspace
from gamekit.spec.sheets.tables import SUFFIXES

_WATCHED = "**/*.{yaml,yml," + ",".join(each[1:] for each in SUFFIXES) + "}"


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("gamekit", version("gamekit-rules"), types.TextDocumentSyncKind.Full)
        self.files = Workspace()
        # Of the open files, by path.
        self.uris: dict[str, str] = {}
        self.checking = Checking(self.files, self.uris, self.publish)

    def ranges(self) -> Ranges:
        return Ranges(self.files, self.uris)

    def cursor(self, uri: str, position: types.Position) -> tuple[str, int, int]:
        path = _path(uri)
        return (
            path,
            position.line,
            self.files.lines(path).from_editor(position.line, position.character),
        )

    def index(self, uri: str) -> Index | None:
        return self.files.index(_path(uri)) if self.files.is_ours(_path(uri)) else None

    def name_at(self, uri: str, position: types.Position) -> tuple[Index, Occurrence] | None:
        index = self.index(uri)
        found = index.at(*self.cursor(uri, position)[1:]) if index else None
        return (index, found) if index and found else None

    def publish(self, path: str, found: list[types.Diagnostic]) -> None:
        uri = self.uris[path]
        seen = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, seen))


server = Server()


def serve() -> None:
    # The protocol's types are many and last for good, so the collector need not go through them.
    gc.freeze()
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_fault)
    # The library closes what it writes to, and the command flushes its own output afterwards.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A rename that is refused is an answer, and needs no stack in the editor's log."""
    error = record.exc_info[1] if record.exc_info else None
    return getattr(error, "code", None) != types.LSPErrorCodes.RequestFailed


def _path(uri: str) -> str:
    """A file that has never been saved is taken to be in the current folder."""
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return real(path or uri.replace("/", "_").replace(":", "_") + ".yaml")


def _markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


# --- Files


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _find_folders(params: types.DidChangeWorkspaceFoldersParams | None = None) -> None:
    workspace = server.workspace
    folders = [uris.to_fs_path(each.uri) for each in workspace.folders.values()]
    known = [each for each in folders or [workspace.root_path] if each and os.path.isdir(each)]
    server.files.folders = list(map(real, known))


@server.feature(types.INITIALIZED)
def _initialized(params: types.InitializedParams) -> None:
    _find_folders()
    encoding = server.workspace.position_encoding or "utf-16"
    server.files.encoding = getattr(encoding, "value", encoding)
    watching = getattr(server.client_capabilities.workspace, "did_change_watched_files", None)
    if watching and watching.dynamic_registration:
        options = types.DidChangeWatchedFilesRegistrationOptions(
            [types.FileSystemWatcher(_WATCHED)]
        )
        wish = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([wish]))


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: types.DidOpenTextDocumentParams) -> None:
    path = _path(params.text_document.uri)
    server.uris[path] = params.text_document.uri
    server.files.put(path, params.text_document.text)
    server.checking.refresh(path)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.files.put(_path(uri), server.workspace.get_text_document(uri).source)
    server.checking.refresh(_path(uri))


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: types.DidSaveTextDocumentParams) -> None:
    server.checking.refresh()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.uris.pop(_path(uri), None)
    server.files.close(_path(uri))
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
    server.checking.refresh()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    server.checking.refresh()


# --- Questions


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    path = _path(params.text_document.uri)
    if not server.files.is_ours(path):
        return []
    return list(diagnostics.quick_fixes(server.files, path, params.range, server.ranges()))


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["."]))
def _completions(params: types.CompletionParams) -> list[types.CompletionItem]:
    path, line, column = server.cursor(params.text_document.uri, params.position)
    if not server.files.is_ours(path):
        return []
    start, offers = completion.complete(server.files, path, line, column)
    typed = server.ranges().range(Location(path, line, start, column))
    has_colon = (
        ":"
        in server.files.lines(path).lines[typed.end.line][column:].lstrip()[:40].partition(" ")[0]
    )
    return [
        types.CompletionItem(
            each.label,
            kind=painting.icon(each.sort),
            detail=each.detail or None,
            documentation=_markdown(each.text) if each.text else None,
            sort_text=f"{number:05}",
            text_edit=types.TextEdit(
                typed, each.label + ": " * (each.sort == "setting" and not has_colon)
            ),
        )
        for number, each in enumerate(offers)
    ]


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    found = server.name_at(params.text_document.uri, params.position)
    if found and (text := descriptions.hover(server.files, *found)):
        return types.Hover(_markdown(text), server.ranges().range(found[1].location))
    return None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(params: types.DefinitionParams) -> list[types.Location]:
    uri, ranges = params.text_document.uri, server.ranges()
    index = server.index(uri)
    if index and (file := index.link_at(*server.cursor(uri, params.position)[1:])):
        return [ranges.location(Location(file, 0, 0, 0))]
    found = server.name_at(uri, params.position)
    return list(map(ranges.location, found[0].definitions(found[1].symbol))) if found else []


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def _references(params: types.ReferenceParams) -> list[types.Location]:
    found, ranges = server.name_at(params.text_document.uri, params.position), server.ranges()
    uses = renaming.references(server.files, found[0], found[1].symbol) if found else []
    wanted = (
        each for each in uses if params.context.include_declaration or not each.is_declaration
    )
    return [ranges.location(each.location) for each in wanted]


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
    if not (found := server.name_at(params.text_document.uri, params.position)):
        return None
    try:
        renaming.check_can_be_renamed(server.files, found[0], found[1].symbol)
    except renaming.Refusal as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None
    return server.ranges().range(found[1].location)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def _rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (found := server.name_at(params.text_document.uri, params.position)):
        return None
    try:
        edits = renaming.rename(server.files, found[0], found[1].symbol, params.new_name.strip())
    except renaming.Refusal as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None
    ranges, changes = server.ranges(), dict[str, list[types.TextEdit]]()
    for at, text in sorted(edits.items()):
        changes.setdefault(ranges.uri(at.path), []).append(types.TextEdit(ranges.range(at), text))
    return types.WorkspaceEdit(changes)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    index = server.index(params.text_document.uri)
    return painting.outline(index, server.ranges()) if index else []


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, painting.LEGEND)
def _colours(params: types.SemanticTokensParams) -> types.SemanticTokens:
    index = server.index(params.text_document.uri)
    return types.SemanticTokens(painting.colours(index, server.ranges()) if index else [])
