# Each target makes its own virtual environment, so a fresh clone needs only Python and make.
PYTHON ?= python3
GAME ?= monopoly_junior
BIN := .venv/bin

.PHONY: play simulate test test-slow lint

play: .venv/core
	$(BIN)/gamekit play $(GAME)

simulate: .venv/core
	$(BIN)/gamekit simulate $(GAME) --games 10000

test: .venv/dev
	$(BIN)/pytest -n auto -m "not slow"

test-slow: .venv/dev
	$(BIN)/pytest -n auto -m slow

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q gamekit
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q gamekit
	touch $@
