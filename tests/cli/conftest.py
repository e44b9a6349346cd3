import io
import sys
from dataclasses import dataclass

import pytest

from gamekit.cli import main


@dataclass
class Run:
    code: int
    out: str
    err: str


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, 80 columns wide, with `typed` as its input."""
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    environment = {"COLUMNS": "80", "LINES": "24", "TERM": "xterm", "GAMEKIT_DEBUG": "1"}
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")

    def run(*arguments, typed=(), terminal=False):
        lines = "".join(f"{line}\n" for line in typed)
        monkeypatch.setattr(sys, "stdin", (Keyboard if terminal else io.StringIO)(lines))
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as exit:
            if terminal:
                patch.setenv("FORCE_COLOR", "1")
            main([str(argument) for argument in arguments])
        return Run(exit.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(text, name="game.yaml"):
        (tmp_path / name).write_text("gamekit: 1\n" + text, encoding="utf-8")
        return name

    return write
