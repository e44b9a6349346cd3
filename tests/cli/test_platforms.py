"""Closed streams, full disks, Ctrl-C and Windows, which is simulated."""

import errno
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import typer.core

from gamekit import files
from gamekit.cli import main

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="it needs a shell, signals or file modes")


def shell(line, folder):
    # A limit on file sizes would leave Python's own cached files cut short.
    script = f'gamekit() {{ "{sys.executable}" -B -m gamekit "$@"; }}; {line}'
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(
        script, shell=True, cwd=folder, env=environment, capture_output=True, text=True
    )


@posix
@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("show pig >&-", ""),
        pytest.param(
            "play pig --bots random,random --json <&- 2>&-", "winners", marks=pytest.mark.slow
        ),
        pytest.param("list >&-", "", marks=pytest.mark.slow),
        pytest.param("simulate pig --games 10 2>&-", "target reached", marks=pytest.mark.slow),
    ],
)
def test_a_closed_stream_loses_no_other(tmp_path, line, shown):
    done = shell(f"gamekit {line}", tmp_path)
    assert (done.returncode, done.stderr) == (0, "") and shown in done.stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a disk that is always full")
def test_a_full_disk_under_the_output_is_a_plain_error(tmp_path):
    done = shell("gamekit show pig > /dev/full", tmp_path)
    assert (done.returncode, done.stderr) == (1, "error: No space left on device\n")


INTERRUPTED_AT = """
import os, signal, sys

class Interrupter:
    def find_spec(self, name, *rest):
        if name == sys.argv[-1]:
            os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
from gamekit.__main__ import run
run()
"""


@posix
@pytest.mark.parametrize("module", ["gamekit.errors", "yaml"])
def test_ctrl_c_during_the_imports_is_quiet(module):
    command = [sys.executable, "-c", INTERRUPTED_AT, "check", module]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_mode_and_its_draft_is_never_more_open(tmp_path, mode):
    path = tmp_path / "game.json"
    path.touch()
    path.chmod(mode)
    with files.replacing(path) as file:
        assert os.fstat(file.fileno()).st_mode & 0o777 == mode
    assert path.stat().st_mode & 0o777 == mode
    files.write_atomically(path, "", private=True)
    assert path.stat().st_mode & 0o777 == 0o600


@posix
def test_a_new_that_fails_leaves_nothing(tmp_path, run):
    done = shell("ulimit -f 8; gamekit new my_game", tmp_path)
    assert (done.returncode, done.stderr) == (1, "error: gamekit.schema.json: File too large\n")
    assert list(tmp_path.iterdir()) == []
    assert run("new", "my_game").code == 0


def test_windows_has_its_wildcards_expanded(run, write, monkeypatch, capsys):
    class Windows:
        name = "nt"

        def __getattr__(self, name):
            return getattr(os, name)

    for name in "a.yaml", "b.yaml":
        write("turn: ask me to pass", name)
    monkeypatch.setattr(typer.core, "os", Windows())
    monkeypatch.setattr(sys, "argv", ["gamekit", "check", "*.yaml"])
    with pytest.raises(SystemExit):
        main()
    told = sorted(line.partition(",")[0] for line in capsys.readouterr().out.splitlines())
    assert told == ["a.yaml: ok", "b.yaml: ok"]


@pytest.fixture
def held_open(monkeypatch):
    """As on Windows, a file cannot be replaced for that many seconds."""
    replace, waited = os.replace, []

    def hold(seconds):
        def refusing(source, target):
            if sum(waited) < seconds and os.path.exists(target):
                error = PermissionError(errno.EACCES, "Access is denied", os.fspath(source))
                error.winerror = 5
                raise error
            replace(source, target)

        monkeypatch.setattr(os, "replace", refusing)
        monkeypatch.setattr(time, "sleep", waited.append)

    return hold


def test_a_file_that_is_open_for_a_moment_is_waited_for(tmp_path, held_open):
    path = tmp_path / "game.json"
    path.write_text("old")
    held_open(0.5)
    files.write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["new"]


def test_a_file_that_stays_open_is_named_and_left_whole(tmp_path, held_open):
    path = tmp_path / "game.json"
    path.write_text("old")
    held_open(60)
    with pytest.raises(PermissionError, match=r"open in another program: .*game\.json"):
        files.write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_results_are_not_lost_to_a_spreadsheet_that_is_open(run, tmp_path, held_open):
    (tmp_path / "rows.csv").write_text("old")
    held_open(60)
    done = run("simulate", "pig", "--games", 5, "--engine", "python", "--csv", "rows.csv")
    (spare,) = tmp_path.glob("rows-*.csv")
    assert done.code == 1 and f"kept as {spare.name}" in done.err
    assert len(spare.read_text("utf-8").splitlines()) == 6


@pytest.mark.skipif(not shutil.which("make"), reason="it needs make")
@pytest.mark.slow
def test_make_starts_afresh_after_a_failed_start(tmp_path):
    for name in "Makefile", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    # Like a Python without ensurepip, it fails once it has made .venv/bin/python.
    broken = tmp_path / "broken"
    broken.write_text(
        f'#!/bin/sh\n[ "$1" = -c ] && exit\n"{sys.executable}" "$@" --without-pip\nexit 1\n'
    )
    broken.chmod(0o755)
    assert shell("make simulate PYTHON=./broken", tmp_path).returncode
    assert (tmp_path / ".venv/bin/python").exists()
    plan = shell(f'make -n simulate PYTHON="{sys.executable}"', tmp_path).stdout
    assert plan.index("-m venv") < plan.index("pip install")
    done = shell(f'make .venv/bin/pip PYTHON="{sys.executable}" && .venv/bin/pip -V', tmp_path)
    assert done.returncode == 0
