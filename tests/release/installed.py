"""Run by `.ci/package` in a clean environment, with `core` and then with `web` installed."""

import json
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import gamekit

COMMAND = str(Path(sys.executable).with_name("gamekit"))
SERVE = [COMMAND, "serve", "pig", "--port", "0", "--data", "tables", "--no-browser"]


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], check=True, capture_output=True, text=True).stdout


def core():
    assert Path(gamekit.__file__).is_relative_to(sys.prefix)
    assert Path(gamekit.__file__).with_name("py.typed").exists()
    for name in ("monopoly_junior", "free_parking"):
        result = json.loads(run("simulate", name, "--games", "200", "--json"))
        assert (result["engine"], result["games"]) == ("native", 200)
    Path("mine.yaml").write_text("gamekit: 1\nextends: monopoly_junior\nset: {allowance: 3}\n")
    assert gamekit.load("mine.yaml", house_rules=["two_dice"]).options["allowance"] == 3
    run("new", "fresh")
    run("verify", "fresh.yaml", "--games", "5")
    run("compare", "monopoly_junior", "mine.yaml", "--games", "200", "--html", "report.html")
    missing = subprocess.run(SERVE, capture_output=True, text=True, timeout=60)
    assert missing.returncode == 1 and 'pip install ".[web]"' in missing.stderr, missing.stderr


def web():
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
        try:
            origin = re.match(r"http://[^/]+", server.stdout.readline())[0]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            page = fetch(origin, timeout=30).read().decode()
            script = re.search(r'<script[^>]* src="([^"]+)"', page)[1]
            assert b"import" in fetch(f"{origin}/{script.lstrip('/')}", timeout=30).read()
        finally:
            server.terminate()


if __name__ == "__main__":
    {"core": core, "web": web}[sys.argv[1]]()
    print(f"the installed package works: {sys.argv[1]}")
