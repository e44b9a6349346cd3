"""`gamekit serve`, and the commands in its page of the manual."""

import contextlib
import errno
import re
import shlex
import signal
import socket
import sys
from pathlib import Path

import httpx
import pytest

from gamekit.cli import main
from gamekit.web.server import Server
from tests.web.harness import HERE, RACE, eventually, running

MANUAL = (Path(__file__).parents[2] / "docs" / "table.md").read_text("utf-8")


def failure(capsys, *arguments):
    with pytest.raises(SystemExit) as exit:
        main(["serve", *arguments])
    return exit.value.code, " ".join(capsys.readouterr().err.replace("│", "").split())


@pytest.mark.parametrize("command", re.findall(r"^gamekit serve(.*)$", MANUAL, re.MULTILINE))
def test_the_manuals_commands(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("my_game.yaml").write_text(RACE, encoding="utf-8")
    started = []
    monkeypatch.setattr(Server, "run", lambda self: started.append(self))
    with pytest.raises(SystemExit) as exit:
        main(["serve", *shlex.split(command, comments=True), "--port", "0", "--data", "tables"])
    (server,) = started
    server.close()
    assert exit.value.code == 0 and not server.catalogue.latest.mistakes
    assert server.is_local and server.url.startswith("http://127.0.0.1:")


def test_the_manuals_hints_reach_the_page(studio, spec):
    (example,) = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    host = studio.join(studio.table("@served", [HERE, HERE]))
    spec.write_text(example, encoding="utf-8")
    host.until(lambda frame: frame["host"]["has_new_rules"])
    game = host.rewrite("restart")["game"]
    assert game["spaces"]["lunch"]["symbol"] == "♨" and game["colours"]["p0"] == "teal"


@pytest.mark.parametrize(
    ("arguments", "code", "complaint"),
    [
        ("missing.yaml", 1, "missing.yaml"),
        ("pgi", 1, "pig"),
        ("pig --set goal=1", 2, "goal"),
        ("pig --players 9", 2, "2 to 6"),
        ("--with jackpot", 2, "need a SPEC"),
        ("--port 70000", 2, "65535"),
        ("--url table.test/x", 2, "https://NAME"),
    ],
)
def test_a_wrong_call(capsys, tmp_path, arguments, code, complaint):
    status, text = failure(capsys, "--port", "0", "--data", str(tmp_path), *arguments.split())
    assert status == code and complaint in text


def test_a_port_or_a_folder_in_use(capsys, tmp_path, studio):
    port, folder = studio.url.rpartition(":")[2], str(studio.server.store.folder)
    code, text = failure(capsys, "--port", port, "--data", str(tmp_path / "other"))
    assert code == 1 and "another --port" in text
    code, text = failure(capsys, "--port", "0", "--data", folder)
    assert code == 1 and "another `gamekit serve`" in text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl-C")
def test_ctrl_c_stops_it_quietly_with_people_at_a_table(tmp_path, capfd):
    with running(tmp_path) as site:
        site.join(site.table("pig", [HERE, HERE]))
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(60) in (0, 130)
    assert "Traceback" not in capfd.readouterr().err


def test_a_folder_that_cannot_be_used_is_given_its_true_cause(capsys, tmp_path, monkeypatch):
    def refuse(**_):
        raise PermissionError(errno.EACCES, "Permission denied")

    (tmp_path / "lock").mkdir()
    code, text = failure(capsys, "--port", "0", "--data", str(tmp_path))
    assert code == 1 and "its file `lock` cannot be used" in text
    # No mode keeps root from writing.
    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    code, text = failure(capsys, "--port", "0", "--data", str(tmp_path))
    assert code == 1 and "it cannot be written (Permission denied)" in text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_play_goes_on_when_connections_use_up_the_open_files(tmp_path, capfd):
    import resource

    def few():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 100))

    with running(tmp_path, preexec_fn=few) as site, contextlib.ExitStack() as crowd:
        host = site.join(site.table("pig", [HERE, HERE]))
        address = "127.0.0.1", int(site.url.rpartition(":")[2])
        idle = [crowd.enter_context(socket.create_connection(address, 30)) for _ in range(120)]
        assert idle[-1].recv(1) == b""
        host.move()
        host.rewrite("restart")
        crowd.close()
        eventually(lambda: is_answering(site))
    told = capfd.readouterr().err
    assert told.count("only 100 files open") == 1 and "Traceback" not in told


def is_answering(site):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(site.url, trust_env=False).status_code == 200
