PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
export OPENBLAS_NUM_THREADS := 1
NPM := $(shell command -v npm)
READY := .venv/.installed
LESSONS := $(filter-out %_workbook.ipynb,$(wildcard chapters/*.ipynb))

.PHONY: course site serve pdf test pytest lint test-install audit generate lessons benchmark against-jupyter browsers constraints web

course: site
	$(BIN)/autograder grade examples/class --out _build/grades --chapter entropy --roster examples/roster.csv
	@echo
	@echo "The book:          _build/html/index.html (run 'make serve' for the exercises in the page)"
	@echo "The class report:  _build/grades/report.html"

# pip compiles on one core, and compiles the libraries' own tests too. Like pip, ignore a bad file.
$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m compileall -qq -j 0 -x '/site-packages/.*/tests/' .venv/lib || true
	touch $@

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci --no-audit --no-fund

ifdef NPM
web: $(READY) web/node_modules/.package-lock.json
	cd web && npm run --silent build
else
web:
	@echo "Node is not installed, so the site leaves out the explorers, the slides and the editor in the page."
endif

# Always cold: Sphinx's cache misses changes in the solutions and the extension.
site: $(READY) web
	$(BIN)/python -m web.extension.edition
	rm -rf _build/html _build/.doctrees _build/jupyter_execute
	$(BIN)/jupyter-book build . --warningiserror --keep-going --quiet

serve: $(READY)
	@test -d _build/html || $(MAKE) site
	@echo "Open http://localhost:8000/"
	$(BIN)/python -m http.server 8000 --bind 127.0.0.1 --directory _build/html

pdf: site
	$(BIN)/python scripts/make_pdf.py

lint: $(READY) web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(NPM),cd web && npm run --silent lint,@echo "Node is not installed, so web/ is not linted.")

test: lint pytest

# Otherwise the build would mend a stale workbook or key before a test could find it.
pytest: export KEEP_GENERATED := unchecked
pytest: site
	$(BIN)/pytest -q -rs --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder \
		--nbval -p tests.warm_kernels tests $(LESSONS)

test-install: $(READY)
	bash scripts/test_install.sh

audit: $(READY)
	$(BIN)/autograder audit --seeds 20

generate: $(READY)
	$(BIN)/autograder generate

lessons: $(READY)
	$(BIN)/python scripts/run_lessons.py $(LESSONS)

benchmark: $(READY)
	$(BIN)/python -m benchmarks.compare
	$(BIN)/python -m benchmarks.chapters
	$(BIN)/python -m benchmarks.advice
	$(BIN)/python -m benchmarks.marking

against-jupyter: $(READY)
	$(BIN)/python -m benchmarks.against_jupyter

browsers: site
	$(BIN)/pip install --quiet selenium
	xvfb-run --auto-servernum $(BIN)/python scripts/try_browsers.py

constraints:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-annotate --no-header --quiet --output-file constraints.txt
