PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
CASES ?= tests/conformance/cases
TABLE ?= tests/conformance/verdicts/drawn.tsv

.PHONY: run test lint fuzz docs verify record verdicts bench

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
	$(BIN)/python -m tools.pictures

# These install Claude Code from npm, and run it only in the sealed sandbox.
verify: $(READY)
	$(BIN)/pytest -n 2 tests/real

record: $(READY)
	$(BIN)/python -m simulator.verify.record $(if $(VERSION),--version $(VERSION)) $(if $(LOGS),--logs $(LOGS)) $(CASES)

verdicts: $(READY)
	$(BIN)/python -m tools.verdicts $(TABLE) $(if $(VERSION),--version $(VERSION)) $(if $(DRAW),--draw $(DRAW)) \
		$(if $(COMMANDS),--commands $(COMMANDS)) $(if $(SEED),--seed $(SEED))

bench: $(READY)
	$(BIN)/python -m benchmarks.sessions
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.repository
	$(BIN)/python -m benchmarks.containment
	$(BIN)/python -m benchmarks.app
	$(BIN)/python -m benchmarks.exports
	$(BIN)/python -m benchmarks.records

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
