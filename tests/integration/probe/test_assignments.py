"""Variables that a program sets itself. The GPU is simulated, and the jobs' errors are written."""

import pytest

from logdoctor.data.variables import VARIABLES
from logdoctor.probe import assignments
from tests.conftest import HOLD

FRACTION = "XLA_PYTHON_CLIENT_MEM_FRACTION"
OUT_OF_POOL = """
import sys, time
hold(int(0.3 * 16000) + 300)
time.sleep(3)
print("W external/xla/xla/tsl/framework/bfc_allocator.cc:609] " + "*" * 100, file=sys.stderr)
sys.exit("jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 1073741824 bytes.")
"""
CAPPED = f'import os\nos.environ["{FRACTION}"] = "0.3"\n{HOLD}{OUT_OF_POOL}'
# Stands in for a started JAX, with only the attributes that the probe reads.
JAX_STARTS = """
import sys, types
sys.modules["jax"] = sys.modules["jax._src.xla_bridge"] = types.SimpleNamespace(_backends={"cuda": 1})
"""


def test_the_fix_is_an_edit_and_there_is_no_retry(run, simulated, tmp_path):
    report, stderr = run(CAPPED, "--retry", 2, env=simulated())
    finding = report["findings"][0]
    fix = finding["fixes"][0]
    assert (finding["cause"], fix["env"], fix["safety"]) == ("pool-limit", {}, "review")
    old, new = (f'os.environ["{FRACTION}"] = "{value}"' for value in ("0.3", "0.90"))
    assert fix["edits"] == [{"path": str(tmp_path / "job.py"), "line": 2, "old": old, "new": new}]
    assert "retry" not in stderr.replace(str(tmp_path), "")


def test_setdefault_is_fixed_from_the_shell(run, simulated):
    source = CAPPED.replace(f'["{FRACTION}"] = "0.3"', f'.setdefault("{FRACTION}", "0.3")')
    fix = run(source, env=simulated())[0]["findings"][0]["fixes"][0]
    assert (fix["env"], fix["safety"], fix["edits"]) == ({FRACTION: "0.90"}, "safe", [])


def test_without_the_probe_the_measured_pool_overrides_the_default(run, simulated):
    finding = run(CAPPED, "--no-probe", env=simulated())[0]["findings"][0]
    assert finding["cause"] == "pool-limit"
    assert "limited to 4.68 GiB" in finding["explanation"]
    assert (finding["fixes"][0]["env"], finding["fixes"][0]["safety"]) == ({}, "review")
    assert "30% of the card" in finding["fixes"][0]["text"]


def test_a_file_that_changed_during_the_run_is_not_quoted(run, simulated):
    source = CAPPED.replace(
        "time.sleep(3)", "time.sleep(3); open(__file__, 'w').write('x = 1\\n' * 9)"
    )
    fix = run(source, env=simulated())[0]["findings"][0]["fixes"][0]
    assert (fix["edits"], fix["env"]) == ([], {})
    assert "job.py:2" in fix["text"] and "`0.90`" in fix["text"]


def test_a_late_setting_is_found_in_a_job_that_finishes(run):
    report, stderr = run(f'import os{JAX_STARTS}os.environ["{FRACTION}"] = "0.9"')
    assert [(finding["cause"], finding["severity"]) for finding in report["findings"]] == [
        ("bad-config", "warning")
    ]
    assert f"job.py:4 sets {FRACTION} to `0.9`, but JAX had already read" in " ".join(
        stderr.split()
    )


@pytest.mark.parametrize(
    "then",
    ["import subprocess; subprocess.run(['true'])", 'del os.environ["CUDA_VISIBLE_DEVICES"]'],
)
def test_a_late_setting_for_a_child_or_one_that_is_undone_is_not_reported(run, then):
    report, stderr = run(f'import os{JAX_STARTS}os.environ["CUDA_VISIBLE_DEVICES"] = "1"\n{then}')
    assert (report["findings"], stderr) == ([], "")


def test_framework_variables_are_watched_and_secrets_are_not():
    assert [name for name in VARIABLES if not assignments.is_watched(name)] == [
        *("LD_LIBRARY_PATH", "PATH", "CC", "CXX"),
        *("PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION", "PYTHONFAULTHANDLER"),
    ]
    assert not any(map(assignments.is_watched, ["HF_TOKEN", "TF_VAR_password", "TORCH_API_KEY"]))
