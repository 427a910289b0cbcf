# Warpbook. `make help` lists the targets.
ROOT ?= .
PYTHON ?= python3

TOOL := PYTHONPATH="$(ROOT)$${PYTHONPATH:+:$$PYTHONPATH}" $(PYTHON) -m warpbook
ON_DEVICE := $(if $(DEVICE),--device="$(DEVICE)")
# Runs a module from the project's root, with one of pyproject.toml's extras installed.
WITH := cd $(ROOT) && $(PYTHON) tools/with_extra.py

.DEFAULT_GOAL := help
.PHONY: help run golden doctor test lint format bench python

help: ## list the targets
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/  make \1\t\2/p' $(ROOT)/Makefile | expand -t 18
	@echo
	@echo "  DEVICE=auto|gpu|sim picks where kernels run, and CXX the host compiler."

run: python ## [LAB=02] [ARGS=...]  run one lab or all, and compare with the golden files
	@$(TOOL) labs $(if $(LAB),"$(LAB)") $(ON_DEVICE) -- $(ARGS)

golden: python ## LAB=02  rewrite a golden file, on purpose
	@$(TOOL) golden $(if $(LAB),"$(LAB)") $(ON_DEVICE)

doctor: python ## say what is installed, and how to get what is missing
	@$(TOOL) doctor

test: python ## [ARGS=...]  run the project's own tests
	@$(WITH) test pytest $(ARGS)

lint: python ## check formatting, style and types
	@$(WITH) lint tools.lint

format: python ## format all code
	@$(WITH) lint tools.lint --fix

bench: python ## [ARGS=name]  measure speed beside peers
	@cd $(ROOT) && $(PYTHON) -m bench $(ARGS)

python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null || { \
	    echo "Warpbook needs Python 3.10 or later as '$(PYTHON)' (on Debian or Ubuntu: sudo apt install python3)." >&2; \
	    exit 2; }
