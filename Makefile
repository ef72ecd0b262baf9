PYTHON ?= python3
BIN := .venv/bin
DECLARED := pyproject.toml requirements.txt
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup
# The tests start many processes, and each would compile the source afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-all lint bench

run: .venv/.has-app
	$(BIN)/confusion-lab $(ARGS)

test: lint
	$(BIN)/python -m scripts.ensure_browser
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/.has-test
	$(BIN)/python -m scripts.ensure_browser --all
	$(PYTEST) -m slow $(ARGS)

test-all: test test-slow

lint: .venv/.has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings

# A benchmark that misses a goal says so and exits with 1, after the others have run.
bench: .venv/.has-test,bench
	$(BIN)/python -m scripts.ensure_browser
	status=0; for name in $(or $(ARGS),drag classroom room load memory library report site); do \
		$(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.has-app: $(DECLARED) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.has-%: $(DECLARED) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
