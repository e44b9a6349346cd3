# Each target makes its own virtual environment, so a fresh clone needs only Python and make.
# `lint` also needs npm, which fetches the linter for JavaScript.
PYTHON ?= python3
GAME ?= monopoly_junior
READERS ?= yaml rule csv save
BIN := .venv/bin

.PHONY: play simulate test test-slow lint fuzz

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
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

fuzz: .venv/fuzz
	for reader in $(READERS); do $(BIN)/python -m tests.fuzz $$reader || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q gamekit
	touch $@

.venv/fuzz: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[fuzz]"
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q gamekit
	touch $@
