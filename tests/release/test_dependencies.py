"""What a dependency would not complain of by itself. `make test-lowest` tries the oldest."""

import inspect
import re

import pytest

from gamekit.backends import native


def test_wasmtime_has_every_setting_that_is_used():
    """It takes any other for a plain attribute, and says nothing."""
    wasmtime = pytest.importorskip("wasmtime")
    used = re.findall(r"\bconfig\.(\w+) =", inspect.getsource(native))
    assert len(used) > 5
    assert [name for name in used if not hasattr(wasmtime.Config, name)] == []
