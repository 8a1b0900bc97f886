PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test test-special lint

demo: $(VENV)/.installed
	$(BIN)/framehound demo

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -q -n auto

# The tests that download models, and those that need chromium and espeak-ng on the PATH.
test-special: $(VENV)/.installed-semantic
	$(BIN)/python -m pytest -q -m "models or browser"

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.installed-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@
