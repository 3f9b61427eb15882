"""Diagnose errors from the real TPU compiler, which runs on a machine without a TPU."""

import subprocess

import pytest

import logdoctor
from tests.support import ROOT, clean_env

COMPILE = ROOT / "tests/integration/packages/tpu_program.py"


@pytest.fixture(scope="module")
def compile_for_tpu(uv, libtpu, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tpu")
    subprocess.run([uv, "venv", "-q", "--allow-existing", folder], check=True)
    subprocess.run([uv, "pip", "install", "-q", "--python", folder, "jax[tpu]==0.10.2"], check=True)

    def run(*arguments, **variables):
        command = [folder / "bin/python", COMPILE, *arguments]
        return subprocess.run(command, env=clean_env(**variables), capture_output=True, text=True)

    return run


@pytest.mark.parametrize("rows", ["904", "2048"])
def test_the_computed_vmem_limit_cures_the_kernel(compile_for_tpu, rows):
    finding = logdoctor.diagnose(compile_for_tpu("kernel", rows).stderr).root_cause
    assert finding.cause == "kernel-too-large"
    assert compile_for_tpu("kernel", rows, **finding.fixes[0].append).returncode == 0


def test_beyond_the_chips_vmem_the_blocks_shrink_by_the_share_that_is_named(compile_for_tpu):
    fix = logdoctor.diagnose(compile_for_tpu("kernel", "8192").stderr).root_cause.fixes[0]
    assert not fix.changes_variables
    assert "50% of the present size" in fix.text


def test_an_hbm_shortage_has_its_figures_and_does_not_mention_nvidia(compile_for_tpu):
    finding = logdoctor.diagnose(compile_for_tpu("attention").stderr).root_cause
    assert (finding.cause, finding.confidence) == ("workload-too-large", "certain")
    assert "the TPU has 15.75 GiB" in finding.explanation
    assert not any(word in finding.model_dump_json() for word in ("nvidia", "GPU", "XLA_PYTHON"))
