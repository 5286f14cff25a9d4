PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
CASES ?= tests/conformance/cases

.PHONY: run test lint fuzz docs verify record bench

run: $(READY)
	$(BIN)/hooksim

test: lint
	$(BIN)/pytest -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

fuzz: $(READY)
	$(BIN)/pytest -n auto -m hypothesis --hypothesis-profile=fuzz

docs: $(READY)
	$(BIN)/python tools/event_table.py > docs/events.md
	$(BIN)/python tools/screenshot.py

# These three install Claude Code from npm, and run it only in the sealed sandbox.
verify: $(READY)
	$(BIN)/pytest -n 2 tests/real

record: $(READY)
	$(BIN)/python -m simulator.verify.record $(if $(VERSION),--version $(VERSION)) $(if $(LOGS),--logs $(LOGS)) $(CASES)

bench: $(READY)
	$(BIN)/python -m benchmarks.sessions
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.containment
	$(BIN)/python -m benchmarks.app

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
