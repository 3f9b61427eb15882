"""Python settings that are meant for the job do not break logdoctor, and still reach the job."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.integration.live.helpers import python
from tests.support import CUBLAS, LOGDOCTOR, clean_env

INSTALLED = [str(Path(sys.executable).with_name("logdoctor"))]
SHADOWED = ("click", "pydantic", "jinja2", "psutil", "lark", "json", "signal", "select", "typing")
SHOW_VARIABLES = "env | grep ^PYTHON | sort; cat job.log >&2; exit 3"


def assert_diagnoses_in_every_mode(program, folder, **variables):
    (folder / "job.log").write_text(CUBLAS)
    options = {"cwd": folder, "env": clean_env(**variables), "capture_output": True, "text": True}
    job = ["sh", "-c", SHOW_VARIABLES]
    run = subprocess.run([*program, "run", "--", *job], **options)
    assert (run.returncode, run.stdout) == (3, subprocess.run(job, **options).stdout)
    pipe = subprocess.run(program, input=CUBLAS, **options)
    check = subprocess.run([*program, "check", "job.log"], **options)
    assert (pipe.returncode, check.returncode) == (0, 1)
    for output in (run.stderr, pipe.stderr, check.stdout + check.stderr):
        assert "error[no-headroom]" in output and "Traceback" not in output


def shadow_modules(folder):
    folder.mkdir(exist_ok=True)
    for name in SHADOWED:
        (folder / f"{name}.py").write_text(f"raise ImportError('the job has its own {name}')")


@pytest.mark.parametrize("entry", ["{}/modules", "modules/", "/absent::modules"])
def test_modules_on_the_jobs_pythonpath(entry, tmp_path):
    shadow_modules(tmp_path / "modules")
    assert_diagnoses_in_every_mode(INSTALLED, tmp_path, PYTHONPATH=entry.format(tmp_path))


@pytest.mark.parametrize("variables", [{}, {"PYTHONPATH": "."}])
def test_modules_in_the_working_directory(variables, tmp_path):
    shadow_modules(tmp_path)
    assert_diagnoses_in_every_mode(LOGDOCTOR, tmp_path, **variables)


@pytest.mark.parametrize(
    "variables",
    [
        {"PYTHONWARNINGS": "error", "PYTHONDEVMODE": "1", "PYTHONWARNDEFAULTENCODING": "1"},
        {"PYTHONFAULTHANDLER": "1", "PYTHONOPTIMIZE": "2"},
        {"PYTHONINSPECT": "1", "PYTHONSTARTUP": "job.log"},
        {"PYTHONSAFEPATH": "1", "PYTHONNOUSERSITE": "1", "PYTHONHOME": sys.base_prefix},
        {"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "LC_ALL": "C"},
    ],
    ids=" ".join,
)
def test_other_python_variables(variables, tmp_path):
    assert_diagnoses_in_every_mode(INSTALLED, tmp_path, **variables)


def test_the_job_imports_from_its_pythonpath_and_the_analysis_skips_its_sitecustomize(tmp_path):
    (tmp_path / "click.py").write_text("OWNER = 'job'")
    (tmp_path / "sitecustomize.py").write_text("print('no line end', end='', flush=True)")
    job = python(f"import click; print(click.OWNER); exit({CUBLAS!r})")
    done = subprocess.run(
        [*INSTALLED, "run", "--report", tmp_path / "r.json", "--", *job],
        env=clean_env(PYTHONPATH=str(tmp_path)),
        capture_output=True,
    )
    (report,) = json.loads((tmp_path / "r.json").read_text())["reports"]
    assert done.stdout.endswith(b"job\n")
    assert report["findings"][0]["cause"] == "no-headroom"
    assert not any("stalled or died" in note for note in report["notes"])
