import shutil
from pathlib import Path

import pytest

from gamekit.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with the game `pocket.yaml` in it."""
    shutil.copy(Path(__file__).with_name("pocket.yaml"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    def write(name, text, encoding="utf-8"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding=encoding)
        return name

    return write


@pytest.fixture
def cli(capsys):
    """Runs the command, and gives its exit status, output and errors."""

    def cli(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(arguments))
        return exit.value.code, *capsys.readouterr()

    return cli
