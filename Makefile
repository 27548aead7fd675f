UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: run test lint bench faults setup format messages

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

# Needs GNU gettext. Line numbers and the date are left out, so that the catalogue changes only when a string does.
CHINESE := zh_Hans/LC_MESSAGES/django
messages: setup
	$(BIN)/django-admin makemessages --locale zh_Hans --extension py,html --no-location --no-obsolete --no-wrap \
		$(addprefix --ignore ,.venv .tools tests benchmarks examples docs)
	sed -i.bak '/^"POT-Creation-Date:/d' locale/$(CHINESE).po && rm locale/$(CHINESE).po.bak
	msgfmt --check-format --statistics -o locale/$(CHINESE).mo locale/$(CHINESE).po
	msgfmt --check-format -o locale/unfold/$(CHINESE).mo locale/unfold/$(CHINESE).po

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
