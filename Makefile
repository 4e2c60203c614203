# Every target installs what it needs: Python packages in .venv, programs in .tools and node_modules.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist loadfile
SPACY_MODEL := .tools/spacy-model/en_core_web_sm/en_core_web_sm-3.8.0

# Many tests start new processes, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE
ifneq ($(wildcard $(SPACY_MODEL)),)
export AIASCG_SPACY_MODEL ?= $(CURDIR)/$(SPACY_MODEL)
endif

.PHONY: demo test test-slow lint bench services kubo
.DEFAULT_GOAL := demo

demo: .venv/.product
	$(BIN)/aiascg demo

test: .venv/.test
	$(PYTEST)

test-slow: .venv/.test
	$(PYTEST) -m slow

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Those that need others' data, such as the segmenter's beside jieba, are listed in docs/figures.md.
bench: export AIASCG_SPACY_MODEL ?= $(CURDIR)/$(SPACY_MODEL)
bench: .venv/.bench node_modules/.installed $(SPACY_MODEL)
	for name in features engine readings documents reading checks audit gas oracle; do \
		echo "== $$name" && $(BIN)/python benchmarks/$$name.py || exit; \
	done

# All that the tests use but PostgreSQL and Chromium, which come from the system. It needs npm and micromamba.
services: .venv/.extras node_modules/.installed kubo $(SPACY_MODEL) .tools/brownie/.installed

kubo: .tools/kubo/bin/ipfs

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@ .venv/.product .venv/.test

.venv/.extras: .venv/.dev
	$(BIN)/pip install --quiet torch==2.13.0 --editable '.[neural,parser]'
	touch $@

.tools/kubo/bin/ipfs:
	micromamba create --quiet --yes --prefix $(CURDIR)/.tools/kubo --channel conda-forge kubo

$(SPACY_MODEL):
	micromamba create --quiet --yes --prefix $(CURDIR)/.tools/spacy-model --channel conda-forge --no-deps \
		spacy-model-en_core_web_sm=3.8.0

include contracts/checks.mk
