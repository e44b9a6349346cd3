"""`gamekit lsp`: the language server."""

from __future__ import annotations

from typing import Annotated

import typer

from gamekit.extras import needs


def command(
    # Many editors add this flag unasked.
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Use standard input and output, as it always does.")
    ] = False,
) -> None:
    """Run the language server, for an editor."""
    with needs("editor"):
        from gamekit.editor.server import serve
    serve()
