"""Real JAX on the simulated GPU. `make frameworks` installs it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.version import Version

import logdoctor
from logdoctor.data import flags
from logdoctor.data.variables import UNIFIED_MEMORY, VARIABLES
from tests.support import ROOT, clean_env, expectations, unavailable

SIMGPU = [sys.executable, str(ROOT / "tests/simgpu/simgpu.py")]
RELEASES = ["0.4.30", "0.12.1"]
RULE_SOURCE = "".join(
    path.read_text()
    for folder in ("rules", "logdoctor/analysis", "logdoctor/engine", "logdoctor/fixes")
    for path in (ROOT / folder).rglob("*.py")
)
# Sample values for variables whose value the rules compute.
COMPUTED_VALUES = {
    "XLA_CLIENT_MEM_FRACTION": "0.69",
    "CUDA_VISIBLE_DEVICES": "0",
    "CUDA_ROOT": "/usr/local/cuda",
}


def need_jax(release):
    cache = Path(os.environ.get("SIMGPU_CACHE", "~/.cache/simgpu")).expanduser()
    if sys.version_info < (3, 11) or not (cache / f"jax-{release}/packages.txt").exists():
        unavailable(f"needs JAX {release} on the simulated GPU: run `make frameworks`")


def run_jax(release, **variables):
    need_jax(release)
    job = ["python", str(ROOT / "tests/simgpu/jobs/jax_hold.py"), "1", "0.1"]
    return subprocess.run(
        [*SIMGPU, "exec", f"jax-{release}", "--", *job],
        env=clean_env(**variables),
        capture_output=True,
        text=True,
        timeout=300,
    )


def suggested_settings():
    """Return each variable and value suggested for any fixture, with one value for each fraction."""
    fixes = [
        fix
        for log in expectations()
        for finding in logdoctor.diagnose(log).findings
        for fix in finding.fixes
    ]
    settings = {
        (name, value) for fix in fixes for name, value in (fix.env | fix.append).items() if value
    }
    fractions = {name: value for name, value in sorted(settings) if "FRACTION" in name}
    others = {
        (name, value) for name, value in settings if "FRACTION" not in name and name != "XLA_FLAGS"
    }
    return sorted(others | (fractions | COMPUTED_VALUES).items())


@pytest.mark.parametrize("release", RELEASES)
def test_every_variable_that_a_rule_suggests(release):
    need_jax(release)
    settings = suggested_settings()
    named_in_rules = {name for name in VARIABLES if re.search(rf'"{name}": "', RULE_SOURCE)}
    assert named_in_rules <= {name for name, _ in settings} | {"TF_CPP_MAX_VLOG_LEVEL"}
    settings.append(("TF_CPP_MAX_VLOG_LEVEL", "3"))
    # The simulation refuses unified memory, and XLA would retry forever.
    settings = [(name, value) for name, value in settings if name != UNIFIED_MEMORY]
    own = [
        (name, value)
        for name, value in settings
        if "jax" in VARIABLES[name].read_by and "NCCL" not in name
    ]
    others = {name: value for name, value in settings if (name, value) not in own}
    for change in [*({name: value} for name, value in own), others]:
        done = run_jax(release, **change)
        assert "finished on gpu" in done.stdout, f"{change}: {done.stderr[-500:]}"


@pytest.mark.parametrize("release", RELEASES)
def test_every_flag_that_a_rule_suggests(release):
    suggested = set(re.findall(r'"(--xla_(?!tpu_)\w+=[^"{]*)', RULE_SOURCE))
    assert len(suggested) >= 6
    assert all(flags.is_accepted(flag, Version(release)) for flag in suggested)
    done = run_jax(release, XLA_FLAGS=" ".join(suggested))
    assert "finished on gpu" in done.stdout, done.stderr[-500:]


@pytest.mark.parametrize("release", RELEASES)
def test_every_flag_that_the_table_lists_as_removed(release):
    gone = [name for name in flags.FLAGS if flags.is_removed(name, Version(release))]
    assert gone
    for name in gone:
        assert "Unknown flag" in run_jax(release, XLA_FLAGS=f"--{name}=0").stderr, name


@pytest.mark.parametrize(
    ("release", "only", "scores"),
    [
        ("0.12.1", "jax-0.12.1", "cured 9/9, honest 6/6, cause 15/15"),
        ("tf", "jax-tf", "cured 3/3, honest 0/0, cause 3/3"),
        ("0.4.30", "fraction-name-too-new", "cured 1/1, honest 0/0, cause 1/1"),
    ],
)
def test_the_first_fix_cures_the_job(release, only, scores):
    need_jax(release)
    command = [
        *SIMGPU,
        "cure",
        "--only",
        only,
        "--logdoctor",
        str(Path(sys.executable).with_name("logdoctor")),
    ]
    table = subprocess.check_output(command, env=clean_env(), text=True)
    assert table.endswith(f"{scores}\n"), table
