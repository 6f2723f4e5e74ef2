# Every target builds the environment first if it is missing. docs/contributing.md has the details.

PYTHON ?= python3
ENV := .env
QGIS := 3.44
PINS :=
DATA := $(SLICKBRICK_DATA)
MODEL := slicknet

# QGIS links to libopenblas without declaring it, and PyTorch brings MKL in its place.
# Unbounded, sqlite can resolve to an old build that overwrites the library GDAL needs.
CONDA_PACKAGES := qgis=$(QGIS) libopenblas sqlite>=3.46 python=3.11 pip>=25.1 \
	scipy shapely pytorch-cpu torchvision[build=cpu*] $(PINS)
PREFIX := $(CURDIR)/$(ENV)

# Python finds the checkout as `slickbrick`, whatever its name, through the link in $(ENV)/link.
IN_ENV := PATH="$(PREFIX)/bin:$$PATH" \
	PYTHONPATH="$(PREFIX)/link:$(PREFIX)/share/qgis/python:$(PREFIX)/share/qgis/python/plugins" \
	PYTHONNOUSERSITE=1 ORT_DISABLE_TELEMETRY=1 PYTHONSAFEPATH=1 \
	MYPYPATH="$(PREFIX)/link" QGIS_PREFIX_PATH="$(PREFIX)" QT_PLUGIN_PATH="$(PREFIX)/plugins" \
	GDAL_DATA="$(PREFIX)/share/gdal" GDAL_DRIVER_PATH="$(PREFIX)/lib/gdalplugins" \
	PROJ_DATA="$(PREFIX)/share/proj"
RUN := @env $(IN_ENV)

.PHONY: help env shell run test test-oldest lint format package i18n train accuracy-oil accuracy-change fine-tuning bench
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' Makefile

env: $(ENV)/.pip-done core/shoreline.npz ## Build the environment, QGIS included, in .env/

$(ENV)/.conda-done:
	$(PYTHON) -m venv .cache/rattler
	.cache/rattler/bin/python -m pip install --quiet --disable-pip-version-check 'py-rattler>=0.20,<1'
	.cache/rattler/bin/python tools/environment.py $(ENV) $(foreach spec,$(CONDA_PACKAGES),'$(spec)')
	touch $@

$(ENV)/.pip-done: $(ENV)/.conda-done pyproject.toml
	@echo "Installing the Python packages. The first time, this also builds the shoreline."
	$(RUN) python -m pip install --quiet --root-user-action=ignore --editable '.[cluster,train]' --group dev \
		$(foreach spec,$(PINS),'$(spec)')
	mkdir -p $(ENV)/link
	ln -sfn "$(CURDIR)" $(ENV)/link/slickbrick
	touch $@

core/shoreline.npz: tools/shoreline.py | $(ENV)/.pip-done
	$(RUN) python tools/shoreline.py

shell: env ## Start a shell in the environment
	$(RUN) "$${SHELL:-sh}"

run: env ## Detect in the samples, or in SCENE=, or BEFORE= and AFTER=, and show the result
	$(RUN) python -m slickbrick.demo $(if $(SCENE),--scene="$$SCENE") \
		$(if $(BEFORE),--before="$$BEFORE") $(if $(AFTER),--after="$$AFTER") $(ARGS)

test: env ## Run the tests; ARGS= goes to pytest
	$(RUN) QT_QPA_PLATFORM=offscreen pytest $(ARGS)

test-oldest: env ## Run the tests on QGIS 3.40 with numpy 1.26
	$(MAKE) test ENV=.env-oldest QGIS=3.40 PINS='numpy==1.26.4'

lint: env ## Check style, types and the import contract
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

format: env ## Apply Ruff's fixes and formatting
	$(RUN) ruff check --fix-only
	$(RUN) ruff format

package: env ## Build the plugin's zip in dist/
	$(RUN) python tools/package.py $(ARGS)

i18n: env ## Update the translations, and list what is untranslated
	$(RUN) python i18n/update.py

NEEDED_DATA = "$(or $(DATA),$(error Set DATA or SLICKBRICK_DATA to the folder of imagery))"

train: env ## Train MODEL= on the imagery in DATA=
	$(RUN) python -m slickbrick.cli train $(MODEL) --data $(NEEDED_DATA) $(ARGS)

accuracy-oil: env ## Score the oil models on the imagery in DATA=
	$(RUN) SLICKBRICK_DATA=$(NEEDED_DATA) python -m slickbrick.benchmarks.oil $(ARGS)

accuracy-change: env ## Score the building models on the imagery in DATA=
	$(RUN) SLICKBRICK_DATA=$(NEEDED_DATA) python -m slickbrick.benchmarks.change $(ARGS)

fine-tuning: env ## Measure what ten minutes of training from the toolbox gain, on DATA=
	$(RUN) SLICKBRICK_DATA=$(NEEDED_DATA) QT_QPA_PLATFORM=offscreen \
		python -m slickbrick.benchmarks.fine_tuning $(ARGS)

bench: env ## Time and memory, beside the Deepness in DEEPNESS= with the model in TINYCD=
	$(RUN) python -m slickbrick.benchmarks.speed $(if $(DEEPNESS),--deepness="$$DEEPNESS") \
		$(if $(TINYCD),--tinycd="$$TINYCD") $(ARGS)
