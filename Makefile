export PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test conformance snapshots lint wheel bench

demo: .venv/installed
	scripts/system-packages run
	$(BIN)/evalreport demo demo

test: .venv/installed
	scripts/system-packages test
	$(BIN)/python -m compileall -q evalreport
	$(BIN)/pytest -q -n 2 --dist worksteal

conformance: .venv/installed
	scripts/system-packages conformance
	$(BIN)/pytest -q -n 2 tests/conformance

snapshots: .venv/installed
	WRITE_SNAPSHOTS=1 $(BIN)/pytest -q -n 2 tests/pages/test_snapshots.py

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/installed
	scripts/check-wheel lowest
	scripts/check-wheel newest

bench: .venv/installed
	scripts/system-packages run
	$(BIN)/python benchmarks/speed.py

.venv/installed: pyproject.toml constraints.txt
	scripts/system-packages run
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
