PYTHON ?= python3
export VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: install install-dev run demo test lint docs check-package

install install-dev run demo test:
	@$(PYTHON) tasks.py $@

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: install-dev
	$(BIN)/python .ci/api_reference.py

# Installs a wheel, a git URL and a Space, each into a new venv outside the checkout, and runs them.
check-package: install-dev
	$(BIN)/python .ci/check_package.py $(WAYS)
