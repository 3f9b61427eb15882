"""The first fix for a GPU build, a compiled package or NCCL is one cure, fitted to the log."""

import pytest

import logdoctor
from logdoctor.environment.model import Machine
from tests.support import expectations, fixture

NO_KERNEL = "RuntimeError: CUDA error: no kernel image is available for execution on the device"
TORCHAUDIO_SYMBOL = "OSError: /v/site-packages/torchaudio/lib/libtorchaudio.so: undefined symbol: _ZN2at4_ops5zeros4callE"


def first_fix(log, **packages):
    return logdoctor.diagnose(log, gpu=Machine(packages=packages)).findings[0].fixes[0]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("gpu-unnamed", "--torch-backend=auto"),
        ("gpu-unnamed-recent-torch", "--torch-backend=cu126"),
        ("cublas-dropped-the-gpu", "--torch-backend=cu126"),
        ("architecture-list", "torch==1.13.1"),
        ("python-3.7", "python -m pip install torch==1.13.1"),
        ("python-3.6-convolution", "uv venv --python 3.10"),
        ("k80", "--torch-backend=cu118"),
        ("cuda-10.2", "cudatoolkit=10.2"),
        ("tensorflow-2.4", "cudatoolkit=11.0"),
        ("torchaudio-too-new", "torchaudio==2.8.0 torch==2.8.0"),
        ("torchaudio-for-another-cuda", "torchaudio<2.11"),
        ("mmcv-full", "mmcv-full==1.7.0"),
        ("flash-attn-glibc", "FLASH_ATTENTION_FORCE_BUILD=TRUE"),
        ("triton-for-torch-2.6", "triton==3.2.0"),
        ("old-tensorflow", "--python 3.10"),
        ("pytorch-build", "--torch-backend=cu118 torch==2.1.2"),
    ],
)
def test_the_first_fix_has_the_command(name, wanted):
    assert wanted in "\n".join(first_fix(fixture(name)).commands)


def test_a_guess_at_the_gpu_is_stated_and_a_known_gpu_is_not():
    assert first_fix(NO_KERNEL).text.startswith("If the GPU is")
    assert first_fix(fixture("architecture-list")).text.startswith("Install")


def test_an_installed_torchaudio_moves_with_pytorch():
    command = first_fix(NO_KERNEL, torch="2.5.1", torchaudio="2.5.1").commands[-1]
    assert "--reinstall-package torchaudio" in command
    assert command.endswith('torch==2.7.0 torchvision "torchaudio<2.11"')


@pytest.mark.parametrize(
    ("torch", "wanted"),
    [
        ("2.0.1", "pip install torchaudio==2.0.2 torch==2.0.1"),
        ("2.6.0+cu118", "--torch-backend=cu118 --reinstall-package torchaudio torchaudio==2.6.0"),
        ("2.6.0+cpu", "--torch-backend=cpu"),
    ],
)
def test_torchaudio_is_paired_by_the_release_data(torch, wanted):
    assert wanted in first_fix(TORCHAUDIO_SYMBOL, torch=torch).commands[-1]


def test_a_server_is_not_given_a_pytorch_that_it_does_not_pin():
    logs = [log for log in expectations() if log.stem in ("vllm", "sglang")]
    assert len(logs) >= 3
    for log in logs:
        assert not any("torch" in command for command in first_fix(log).commands)


def test_no_cudnn_of_another_major_version_is_offered():
    assert first_fix(fixture("cudnn-5")).commands == []


def test_no_first_fix_for_a_build_or_nccl_only_gathers_information():
    causes = ("arch-unsupported", "cudnn-mismatch", "library-missing", "nccl-network")
    logs = [log for log, expected in expectations().items() if expected["cause"] in causes]
    assert [log.stem for log in logs if first_fix(log).action == "investigate"] == []


def test_an_index_that_cannot_be_reached_is_not_a_missing_wheel():
    log = (
        "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError()'\n"
        "ERROR: Could not find a version that satisfies the requirement torch==2.0.1 (from versions: {})\n"
        "ERROR: No matching distribution found for torch==2.0.1\n"
    )
    assert logdoctor.diagnose(log.format("none")).findings == []
    assert logdoctor.diagnose(log.format("2.2.0, 2.2.1")).findings[0].cause == "no-wheel"
