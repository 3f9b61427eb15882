"""Which commands get the probe, and that it cleans up after itself."""

import sys

import pytest

from logdoctor.probe import injection
from tests.integration.live.helpers import python
from tests.integration.probe.pythons import other_pythons
from tests.support import clean_env, cli, eventually

MISTYPED = 'import os\nos.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "FALSE"\n'


@pytest.mark.parametrize(
    ("options", "command", "gets_probe"),
    [
        ((), ["env", "A=1", "timeout", "60", sys.executable, "-u", "job.py"], True),
        ((), python("import subprocess, sys; subprocess.run([sys.executable, 'job.py'])"), True),
        ((), ["sh", "-c", f"{sys.executable} job.py"], False),
        (["--probe"], ["sh", "-c", f"{sys.executable} job.py"], True),
        (["--no-probe"], [sys.executable, "job.py"], False),
    ],
)
def test_which_jobs_get_the_probe(run, options, command, gets_probe):
    report, _ = run(MISTYPED, *options, command=command)
    edits = [edit["new"] for finding in report["findings"] for edit in finding["fixes"][0]["edits"]]
    assert edits == (
        ['os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"'] if gets_probe else []
    )


@pytest.mark.parametrize("interpreter", other_pythons())
def test_other_pythons(run, interpreter):
    """The probe works from Python 3.8 on, and leaves no trace in older releases."""
    source = f"{MISTYPED}import sys\nsys.stderr.write('%s %s\\n' % (sys.version_info >= (3, 8), os.environ.get('PYTHONPATH')))"
    env = {name: value for name, value in clean_env().items() if name != "PYTHONPATH"}
    report, stderr = run(source, command=[interpreter, "job.py"], env=env)
    assert stderr.startswith(f"{bool(report['findings'])} None\n")


@pytest.mark.parametrize(
    ("script", "gets_probe"),
    [
        ("#!/usr/bin/env python3", True),
        ("#!/opt/venv/bin/python3.12 -u", True),
        ("#!/bin/sh\n'''exec' /a/long/python \"$0\"", True),
        ("#!/usr/bin/python3 -Es", False),
        ("#!/bin/bash\npython train.py", False),
        ("\x7fELF", False),
    ],
)
def test_a_script_is_judged_by_its_shebang(script, gets_probe, tmp_path):
    (tmp_path / "launcher").write_text(f"{script}\n")
    (tmp_path / "launcher").chmod(0o755)
    assert injection.takes_probe(["launcher", "-I"], str(tmp_path)) == gets_probe


def test_nothing_is_left_behind(start, tmp_path):
    env = clean_env(TMPDIR=str(tmp_path))
    assert cli("run", "--", *python("pass"), env=env).returncode == 0
    assert list(tmp_path.iterdir()) == []
    process = start("run", "--stall", "1s", "--", *python("input()"), env=env)
    assert b"logdoctor report" in process.stderr.readline()
    process.kill()
    eventually(lambda: not list(tmp_path.iterdir()))
