"""The `gamekit` command. Each command is the function `command` of the module with its name."""

from __future__ import annotations

import importlib
import importlib.util
import io
import os
import sys

import typer

from gamekit.cli.common import show
from gamekit.errors import GamekitError

COMMANDS = (
    *("list", "new", "check", "show", "schema", "play", "replay"),
    *("test", "verify", "simulate", "compare", "sweep", "serve"),
)
_INTERRUPTED = 130


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Write, play and balance board and card games.")(lambda: None)
    for name in names:
        if importlib.util.find_spec(f"gamekit.cli.commands.{name}"):
            app.command(name)(importlib.import_module(f"gamekit.cli.commands.{name}").command)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 on success, 1 for a fault in the user's files, and 2 for a wrong call."""
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="replace")
    # Importing only the command that is run keeps it quick to start.
    asked = tuple(name for name in arguments[:1] if name in COMMANDS)
    try:
        build_app(asked or COMMANDS)(arguments, prog_name="gamekit")
    except GamekitError as error:
        show(error if str(error).startswith("error") else f"error: {error}", aside=True)
        sys.exit(1)
    except BrokenPipeError:
        # Python would report the pipe again while it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        show(f"error: {error.filename or ''}: {error.strerror or error}", aside=True)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
