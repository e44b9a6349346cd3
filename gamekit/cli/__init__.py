"""The `gamekit` command. Each command is the function `command` of the module with its name."""

from __future__ import annotations

import importlib
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from gamekit.cli.common import INTERRUPTED, exit_code, show
from gamekit.errors import GamekitError

COMMANDS = (
    *("list", "new", "check", "show", "schema", "rules", "play", "replay"),
    *("test", "verify", "simulate", "compare", "sweep", "tune", "ladder", "serve", "lsp"),
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        show(f"gamekit {version('gamekit-rules')}")
        raise typer.Exit


def _about(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """Write, play and balance board and card games."""


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        # Typer's boxed help shows a plain flag as if it took a value.
        rich_markup_mode=None,
    )
    app.callback()(_about)
    for name in names:
        command = importlib.import_module(f"gamekit.cli.commands.{name}").command
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def _spare_unencodable_text() -> None:
    """A sign that a stream's encoding lacks becomes `?`, and does not end the command."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Pipes on Windows and the C locale use `surrogateescape`, which can fail in writing.
        failing = ("strict",) if stream is sys.stdin else ("strict", "surrogateescape")
        if isinstance(stream, io.TextIOWrapper) and stream.errors in failing:
            stream.reconfigure(errors="replace")


def _flush() -> None:
    """A full disk or a closed pipe is met here, where it can be told plainly."""
    try:
        sys.stdout.flush()
    except OSError:
        # Python would meet it again while it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def main(
    arguments: list[str] | None = None, when_imported: Callable[[], object] = lambda: None
) -> None:
    """Exits with 0 on success, 1 for a fault in the user's files, and 2 for a wrong call."""
    _spare_unencodable_text()
    # Importing only the command that is run keeps it quick to start.
    first = sys.argv[1:2] if arguments is None else arguments[:1]
    asked = tuple(name for name in first if name in COMMANDS)
    try:
        app = build_app(asked or COMMANDS)
        when_imported()
        try:
            # Typer expands `*.yaml` on Windows, where no shell does, but only if it is given None.
            app(arguments, prog_name="gamekit")
        finally:
            _flush()
    except GamekitError as error:
        show(error if str(error).startswith("error") else f"error: {error}", aside=True)
        sys.exit(exit_code(error))
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        show(f"error: {place}{error.strerror or error}", aside=True)
        sys.exit(1)
    except UnicodeEncodeError as error:
        show(f"error: a name cannot be written in this system's {error.encoding}", aside=True)
        show("help: choose a plainer name, or set PYTHONUTF8=1", aside=True)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if os.environ.get("GAMEKIT_DEBUG"):
            raise
        show(f"error: gamekit itself went wrong: {type(error).__name__}: {error}", aside=True)
        show("help: please report it. GAMEKIT_DEBUG=1 shows where it happened", aside=True)
        raise SystemExit(1) from error
