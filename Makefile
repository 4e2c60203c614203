# Every target installs what it needs: Python packages in .venv, programs in .tools and node_modules.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint bench install kubo clean
.DEFAULT_GOAL := demo

demo: .venv/.product
	$(BIN)/aiascg demo

test: .venv/.test
	$(BIN)/pytest -n auto --dist loadfile

test-slow: .venv/.test
	$(BIN)/pytest -m slow -n auto --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.dev

kubo: .tools/kubo/bin/ipfs

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

.tools/kubo/bin/ipfs:
	micromamba create --quiet --yes --prefix $(CURDIR)/.tools/kubo --channel conda-forge kubo

-include contracts/checks.mk
