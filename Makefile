# Each target makes its own virtual environment, so a fresh clone needs only Python and make.
# `lint` also needs npm, which fetches the linter for JavaScript.
PYTHON ?= python3
GAME ?= monopoly_junior
READERS ?= yaml rule csv save
BIN := .venv/bin

.PHONY: play simulate test test-slow test-lowest lint fuzz

play: .venv/core
	$(BIN)/gamekit play $(GAME)

simulate: .venv/core
	$(BIN)/gamekit simulate $(GAME) --games 10000

test: .venv/dev
	$(BIN)/pytest -n auto -m "not slow"

test-slow: .venv/dev
	$(BIN)/pytest -n auto -m slow

# The lowest version of each dependency, all together, in an environment of their own.
test-lowest: .venv/dev
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable ".[dev]"
	.venv/lowest/bin/pytest -n auto -m "not slow"

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

fuzz: .venv/fuzz
	for reader in $(READERS); do $(BIN)/python -m tests.fuzz $$reader || exit; done

# pip comes last, so a start that failed is made again, and with whichever Python is named then.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "gamekit needs Python 3.11 or later: name one, as in make PYTHON=python3.12")'
	@rm -f $(BIN)/python*
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q gamekit
	touch $@

.venv/fuzz: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[fuzz]"
	touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q gamekit
	touch $@
