"""Reading GPU state with pynvml, against the simulated NVML library."""

import json
import os
import subprocess
import sys

import pytest

from tests.conftest import HOLD
from tests.support import CUBLAS, MIB, clean_env, cli, first_report, fixture


def diagnose_live(log, env):
    return first_report(
        cli("check", "--gpu", "live", "--format", "json", "-", stdin=log, env=env).stdout
    )


@pytest.mark.parametrize(
    ("tenants", "cause", "fraction"),
    [({0: 15800}, "gpu-busy", None), ({0: 3400}, "no-headroom", "0.69"), ({0: 6000}, "no-headroom", "0.52"), ({}, "library-mismatch", None)],
    ids=["full", "shared", "more shared", "idle"],
)  # fmt: skip
def test_one_line_on_a_full_a_shared_and_an_idle_gpu(simulated, tenants, cause, fraction):
    finding = diagnose_live(CUBLAS, simulated(tenants=tenants))["findings"][0]
    assert (finding["cause"], finding["fixes"][0]["env"].get("XLA_PYTHON_CLIENT_MEM_FRACTION")) == (
        cause,
        fraction,
    )
    assert finding["memory"]["others"] == tenants.get(0, 0) * MIB


def test_the_logs_ordinal_is_mapped_to_the_physical_gpu(simulated):
    env = simulated("16384,16384,16384", {2: 15900})
    log = "export CUDA_VISIBLE_DEVICES=2,1\n" + fixture("jax0.10.2-ctx-oom").read_text()
    finding = diagnose_live(log, env)["findings"][0]
    assert finding["memory"]["label"].startswith("GPU 2")
    assert "(pid " in finding["explanation"]
    assert finding["fixes"][0]["env"] == {"CUDA_VISIBLE_DEVICES": "1"}


@pytest.mark.parametrize(
    ("fault", "note"),
    [
        ("no-memory", "does not report the memory"),
        ("lost", "has lost GPU 0"),
        ("hang", "did not answer"),
    ],
)
def test_a_broken_driver_is_named_and_the_log_still_diagnosed(simulated, fault, note):
    report = diagnose_live(CUBLAS, simulated(SIMGPU_NVML_FAULT=fault))
    assert (report["findings"][0]["cause"], report["findings"][0]["memory"]) == (
        "no-headroom",
        None,
    )
    assert note in report["notes"][0]


def test_no_driver(tmp_path):
    (tmp_path / "libnvidia-ml.so.1").write_text(
        "this shadows any real driver, and cannot be loaded"
    )
    report = diagnose_live(CUBLAS, clean_env(LD_LIBRARY_PATH=str(tmp_path)))
    assert report["findings"][0]["cause"] == "no-headroom"
    assert "NVML could not start" in report["notes"][0]


def test_check_reads_neither_the_gpu_nor_the_variables_unasked(simulated):
    env = simulated(tenants={0: 15800}, XLA_CLIENT_MEM_FRACTION="80%")
    assert cli("check", "-", stdin=CUBLAS, env=env).stdout == cli("check", "-", stdin=CUBLAS).stdout


def test_a_snapshot_holds_no_secrets_and_replaces_the_machine(simulated, tmp_path):
    env = simulated(
        tenants={0: 3400},
        XLA_CLIENT_MEM_FRACTION="0.8",
        HF_TOKEN="hunter2",
        SIMGPU_NVML_FAULT="no-process-memory",
    )
    saved = cli("snapshot", env=env).stdout
    snapshot = json.loads(saved)
    assert b"hunter2" not in saved
    assert (snapshot["snapshot"], snapshot["driver"], snapshot["cuda"]) == (1, "575.57.08", "12.9")
    assert snapshot["gpus"][0]["processes"][0]["used"] is None
    (tmp_path / "state.json").write_bytes(saved)
    report = first_report(
        cli("check", "--gpu", tmp_path / "state.json", "--format", "json", "-", stdin=CUBLAS).stdout
    )
    assert report["findings"][0]["fixes"][0]["env"] == {"XLA_CLIENT_MEM_FRACTION": "0.69"}


def test_another_process_is_named_without_the_arguments_in_its_title(simulated):
    env = simulated()
    command = [
        "server s3cret /x/s3cret",
        "-c",
        f"{HOLD}hold(15800); print(flush=True); open(0).read()",
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        command,
        executable=os.path.realpath(sys.executable),
        env=env | {"PYTHONHOME": sys.base_prefix},
        **pipes,
    ) as other:
        assert other.stdout.readline()
        report = json.dumps(diagnose_live(CUBLAS, env))
    assert ("server" in report, "s3cret" in report) == (True, False)
