import json
from types import SimpleNamespace

import pytest

from gamekit.cli import main
from tests.lab.games import DASH, MARCH, SIXES


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in a folder that holds the small games."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for name, text in {"sixes": SIXES, "dash": DASH, "march": MARCH}.items():
        (tmp_path / f"{name}.yaml").write_text(text, "utf-8")

    def run(*words):
        code = 0
        try:
            main([str(word) for word in words])
        except SystemExit as error:
            code = error.code
        out, err = capsys.readouterr()
        assert "Traceback" not in err
        said = " ".join(out.split())
        return SimpleNamespace(code=code, out=out, err=err, said=said, json=lambda: json.loads(out))

    return run
