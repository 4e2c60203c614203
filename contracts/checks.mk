# The contracts' checks. slither, halmos and Brownie each pin their own dependencies, so each has its own environment.
FORGE := node_modules/.bin/forge
WITH_TOOLS := PATH="$(CURDIR)/node_modules/.bin:$$PATH"
slither_PACKAGE := slither-analyzer==0.11.6
halmos_PACKAGE := halmos==0.3.3
brownie_PACKAGE := eth-brownie==1.22.2

.PHONY: contracts contracts-test contracts-slow slither halmos brownie

contracts: node_modules/.installed .venv/.dev
	$(BIN)/python scripts/build_contracts.py

contracts-test: node_modules/.installed .venv/.dev
	$(BIN)/python scripts/build_contracts.py --check
	$(FORGE) fmt --check
	$(FORGE) test

contracts-slow: slither halmos brownie

slither: node_modules/.installed .tools/slither/.installed
	$(WITH_TOOLS) .tools/slither/bin/slither contracts/slither-input.json --config-file contracts/slither.json

halmos: node_modules/.installed .tools/halmos/.installed
	PATH="$(CURDIR)/.tools/halmos/bin:$(CURDIR)/node_modules/.bin:$$PATH" FOUNDRY_PROFILE=proofs \
		halmos --config contracts/halmos.toml

brownie: node_modules/.installed .tools/brownie/.installed .venv/.test
	$(BIN)/pytest -m slow tests/chain/test_brownie.py

node_modules/.installed: package.json
	npm install
	touch $@

.tools/%/.installed:
	$(PYTHON) -m venv .tools/$*
	.tools/$*/bin/pip install --quiet --no-compile $($*_PACKAGE)
	touch $@
