# Needs only Python 3.11+ and make. Each target sets up what it uses in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run demo test lint bench kills installs image fixture pins

run: .venv/.bot ## Start the bot
	@test -e .env || (umask 077 && cp .env.example .env)
	@exec $(BIN)/xboat

demo: .venv/.demo ## Try it in a browser, with no token
	$(BIN)/python -m bot.demo

test: .venv/.dev ## Run the tests
	$(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4

lint: .venv/.dev ## Check style, types and the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev ## Time the bot beside a bare discord.py one
	$(BIN)/python -m tests.bench

kills: .venv/.dev ## Kill the bot 200 times under load, and audit its rolls
	KILLS=200 $(BIN)/python -m pytest --quiet --capture no tests/wire/test_kills.py

installs: .venv/.dev ## Install the wheel, and from a git URL, and play on each
	$(BIN)/python -m pytest --quiet -m installs -k 'not image' tests/wire/test_installs.py

image: .venv/.dev ## Build the image with buildah, as root, and play on it. BASE names another base image
	buildah build --format docker $(if $(BASE),--build-arg BASE=$(BASE)) --tag xboat .
	IMAGE=xboat $(BIN)/python -m pytest --quiet -m installs -k image tests/wire/test_installs.py

fixture: .venv/.dev ## Record a filled database of this version, for later versions to open
	$(BIN)/python -m tests.wire.releases

pins: .venv/.bot ## Pin the newest versions that pyproject.toml allows
	$(INSTALL) uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --output-file requirements.txt
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra dev --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Xboat needs Python 3.11 or newer. Name one with: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv || (rm -rf .venv && exit 1)

.venv/.bot: pyproject.toml requirements.txt | $(BIN)/python
	$(INSTALL) --constraint requirements.txt --editable .
	@touch $@

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) --constraint requirements-dev.txt --editable '.[$*]'
	@touch $@ .venv/.bot
