PYTHON ?= python3
BIN := .venv/bin
DECLARED := pyproject.toml requirements.txt

.PHONY: run test lint bench

run: .venv/.has-app
	$(BIN)/confusion-lab $(ARGS)

test: lint
	$(BIN)/python -m scripts.ensure_browser
	$(BIN)/pytest $(ARGS)

lint: .venv/.has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-test,bench
	$(BIN)/python -m scripts.ensure_browser
	for name in $(or $(ARGS),drag classroom memory library report); do \
		$(BIN)/python -m benchmarks.$$name || exit; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.has-app: $(DECLARED) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.has-%: $(DECLARED) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
