"""The replacements exist in real releases, and ported programs give the old results."""

import json
import subprocess
from pathlib import Path

import pytest

from logdoctor.data import names, replacements
from tests.support import clean_env, cli, first_report, unavailable

ENV = {"JAX_PLATFORMS": "cpu", "TPU_SKIP_MDS_QUERY": "1", "NO_GCE_CHECK": "true"}
# Prints the names that cannot be imported.
FIND_MISSING = """
import pkgutil, sys
for name in sys.argv[1:]:
    try:
        pkgutil.resolve_name(name)
    except (AttributeError, ImportError):
        print(name)
"""
OLD_PROGRAM = """
import jax
import jax.numpy as jnp
import numpy as np
from jax.core import Primitive

tree = jax.tree_map(lambda x: x + 1, {"w": jnp.arange(4.0)})
print(jnp.clip(jax.tree_leaves(tree)[0], a_min=2, a_max=3), Primitive("p"))
found = np.in1d(np.eye(2), np.ones(1))
print(found, np.trapz([1, 2, 4]), np.row_stack([[1], [2]]).shape)
"""


def python_of(environment):
    path = Path.home() / ".cache/simgpu" / environment / "venv/bin/python"
    if not path.exists():
        unavailable("needs `make frameworks`")
    return path


def run(*command):
    env = clean_env(**ENV)
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    ("environment", "roots"),
    [("jax-0.12.1", ("jax.", "numpy.", "scipy.")), ("jax-tf", ("keras.", "tensorflow."))],
)
def test_every_new_name_exists_unless_the_tables_know_that_it_went(environment, roots):
    entries = replacements.entries()
    new = {entry.new for entry in entries if isinstance(entry, replacements.NameReplacement)}
    wanted = sorted(name for name in new if name.startswith(roots))
    assert len(wanted) > 50
    for name in run(python_of(environment), "-c", FIND_MISSING, *wanted).split():
        span = names.span_of(name)
        assert span and span.removed_in, name


def test_a_ported_program_prints_what_it_did_on_the_old_releases(tmp_path):
    job, report = tmp_path / "job.py", tmp_path / "report.json"
    job.write_text(OLD_PROGRAM)
    old, new = python_of("jax-0.4.30"), python_of("jax-0.12.1")
    expected = run(old, job)

    cli("run", "--report", report, "--", new, job, env=clean_env(**ENV))
    fix = first_report(report.read_text())["findings"][0]["fixes"][0]
    lines = OLD_PROGRAM.splitlines()
    for edit in reversed(fix["edits"]):
        start = edit["line"] - 1
        lines[start : start + len(edit["old"].splitlines())] = edit["new"].splitlines()
    job.write_text("\n".join(lines))
    for command in fix["commands"]:
        run("sh", "-c", command)
    assert run(new, job) == expected, json.dumps(fix)
