UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: run test lint bench faults setup format

run: setup
	$(BIN)/python manage.py demo

test: lint
	scripts/test

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m benchmarks $(ONLY)

faults: setup
	$(BIN)/python -m tests.faults --conversations 10000 --faults 110 --seed $(or $(SEED),1)

format: setup
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

setup: .venv/installed

.venv/installed: $(wildcard requirements.txt) | $(UV)
	test -x $(BIN)/python || $(UV) venv --quiet .venv
	$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --requirements requirements.txt
	touch $@

# uv lives in a small environment of its own, so any python3 will do to start with.
$(UV):
	env -u PYENV_VERSION sh -c 'cd / && python3 -m venv "$(CURDIR)/.tools"'
	.tools/bin/pip install --quiet uv

.PHONY: pins
pins: | $(UV)
	$(UV) pip compile --quiet --no-header --no-annotate --universal --group dev pyproject.toml -o requirements.txt
