PYTHON ?= python3
EXTRAS ?= test
BIN := .venv/bin
INSTALLED := .venv/installed-$(EXTRAS)

.PHONY: demo test test-slow compiled lint docs snapshots wheels frameworks benchmark

demo: .venv/installed-test
	@$(BIN)/logdoctor check --fail-on never logdoctor/web/examples/cublas.log

test: compiled
	$(BIN)/pytest -q -n auto --maxprocesses 4 --ignore tests/integration -m "not slow"

test-slow: compiled
	$(BIN)/pytest -q -n auto --maxprocesses 4 tests/integration
	$(BIN)/pytest -q -n auto --maxprocesses 4 --ignore tests/integration -m slow

compiled: $(INSTALLED)
	$(BIN)/python -m scripts.build_index
	$(BIN)/python -m compileall -q logdoctor rules

lint: .venv/installed-ci
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(INSTALLED)
	$(BIN)/python docs/generate.py

snapshots: $(INSTALLED)
	$(BIN)/python -m tests.snapshots

wheels: .venv/installed-ci
	$(BIN)/python scripts/package_table.py
	$(BIN)/python scripts/wheel_table.py
	$(BIN)/python -m scripts.name_table

# Real JAX and TensorFlow for the simulated GPU: about 5 GB, kept in ~/.cache/simgpu.
frameworks: .venv/installed-ci
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python tests/simgpu/simgpu.py setup jax-0.4.30 jax-0.12.1 jax-tf

benchmark: compiled
	$(BIN)/python benchmarks/speed.py $(BIN)/python
	$(BIN)/python benchmarks/many_files.py $(BIN)/python
	$(BIN)/python benchmarks/wrapping.py $(BIN)/python

.venv/installed-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[test,$*]'
	touch $@
