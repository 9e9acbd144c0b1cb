PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint

demo: .venv/ready
	$(BIN)/natlog predict examples/pairs.tsv
	$(BIN)/natlog infer "Every reptile danced." "Every turtle moved."

test: .venv/dev
	$(BIN)/pytest -q

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy -p natlog
	$(BIN)/lint-imports

.venv/ready: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/natlog setup
	touch $@

.venv/dev: .venv/ready
	$(BIN)/pip install --quiet --editable ".[dev,parquet,dask]"
	touch $@
