"""Errors about finding the GPU that are not about the job's own work. The logs are written."""

import pytest

import logdoctor
from tests.runs.logs import NO_LIBRARIES, OOM, TIME_LIMIT, causes, steps, traceback
from tests.support import FALLBACK, expectations, report_of

NO_DEVICE = "2025-03-01 10:00:00.000001: E tensorflow/stream_executor/cuda/cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected\n"

NO_KERNELS = "W0000 00:00:1755715039.993878 19 gpu_device.cc:2433] TensorFlow was not built with CUDA kernel binaries compatible with compute capability 9.0.\n"


@pytest.mark.parametrize("gpu_error", [NO_LIBRARIES, NO_DEVICE, NO_KERNELS])
@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("[CudaDevice(id=0)]\n" + steps(), []),
        ("GPU available: True (cuda), used: True\n" + steps(), []),
        (steps() + TIME_LIMIT, [("time-limit", "error")]),
        (traceback("KeyError: 'x'", "torch"), []),
        (traceback(OOM, "jax"), [("workload-too-large", "error")]),
    ],
    ids=["jax", "lightning", "time limit", "a bug", "jax out of memory"],
)
def test_an_error_from_a_side_library_is_no_finding(gpu_error, rest, expected):
    assert causes(logdoctor.diagnose(gpu_error + rest)) == expected


def test_the_same_error_counts_if_tensorflow_trains():
    keras = "".join(f"Epoch {n}/9\n50/50 [======] - 90s 2s/step - loss: 0.5\n" for n in range(5))
    assert causes(logdoctor.diagnose(NO_LIBRARIES + keras)) == [("library-missing", "error")]


@pytest.mark.parametrize("value", ["''", "-1"])
def test_a_gpu_hidden_on_purpose_is_no_error(value):
    report = logdoctor.diagnose(f"export CUDA_VISIBLE_DEVICES={value}\n{NO_DEVICE}")
    assert not report.fails("error")


@pytest.mark.slow
def test_no_line_is_both_harmless_and_fatal():
    for log in expectations():
        lines = {"harmless": set(), "error": set()}
        for finding in report_of(log).findings:
            group = finding.cause if finding.cause == "harmless" else finding.severity
            lines.get(group, set()).update(evidence.line for evidence in finding.evidence)
        assert lines["harmless"].isdisjoint(lines["error"]), log


PLUGIN_FAILED = (
    "Jax plugin configuration error: Exception when calling jax_plugins.xla_cuda12.initialize()\n"
    + traceback("RuntimeError: jaxlib/cuda/versions_helpers.cc:135: operation {}", "jax_plugins")
).replace("<module>", "discover_pjrt_plugins")
HELPER = PLUGIN_FAILED.format("cuInit(0) failed: CUDA_ERROR_NO_DEVICE") + FALLBACK
LATER_STEPS = "".join(f"step {number}: loss=0.5\n" for number in range(5, 10))


@pytest.mark.parametrize(
    "log",
    [
        "[CudaDevice(id=0)]\n" + HELPER + steps(),
        HELPER + "[CudaDevice(id=0)]\n" + steps(),
        steps() + HELPER + LATER_STEPS,
        steps() + HELPER + HELPER + LATER_STEPS,
    ],
    ids=["device above", "device in the buffer", "in mid-loop", "two helpers"],
)
def test_a_helper_without_the_gpu_is_no_finding(log):
    assert causes(logdoctor.diagnose(log)) == []


@pytest.mark.parametrize(
    "log",
    [
        HELPER + steps(),
        "[CudaDevice(id=0)]\n" + steps() + HELPER + steps(),
        "0: [CudaDevice(id=0)]\n" + "".join(f"1: {s}\n" for s in (HELPER + steps()).splitlines()),
    ],
    ids=["the job itself", "a second program", "another rank"],
)
def test_a_job_without_the_gpu_is_an_error(log):
    assert causes(logdoctor.diagnose(log)) == [("no-device", "error")]


def test_a_plugin_that_fails_while_the_cpu_is_asked_for_is_no_finding():
    status = "cudaRuntimeGetVersion(&version) failed: Error loading CUDA libraries. GPU will not be used."
    log = "export JAX_PLATFORMS=cpu\n" + PLUGIN_FAILED.format(status) + "3.0\n"
    assert causes(logdoctor.diagnose(log)) == []


@pytest.mark.parametrize(("platforms", "is_quiet"), [("TPU", True), ("ROCM", True), ("", False)])
def test_jax_needs_no_cuda_beside_another_accelerator(platforms, is_quiet):
    probe = f"I0104 10:00:01.100000 14 xla_bridge.py:243] Unable to initialize backend 'gpu': NOT_FOUND: Could not find registered platform with name: \"cuda\". Available platform names are: Interpreter Host {platforms}\n"
    assert (causes(logdoctor.diagnose(probe + steps())) == []) == is_quiet


def test_a_side_library_that_fails_while_computing_is_a_finding():
    wrapper = "2025-03-04 09:12:01.100200: W tensorflow/compiler/mlir/tools/kernel_gen/tf_gpu_runtime_wrappers.cc:40] "
    log = (
        "/venv/lib/python3.11/site-packages/torch/utils/data/dataloader.py:617: UserWarning: slow\n"
        f"{wrapper}'cuModuleLoadData(&module, data)' failed with 'CUDA_ERROR_UNSUPPORTED_PTX_VERSION'\n"
        f"{wrapper}'cuModuleGetFunction(&function, module, kernel_name)' failed with 'CUDA_ERROR_INVALID_HANDLE'\n"
    )
    assert causes(logdoctor.diagnose(log)) == [("ptx-unsupported", "error")]


def test_numpys_size_with_a_bare_point_is_read():
    error = "MemoryError: Unable to allocate 117. MiB for an array with shape (9, 9) and data type float32"
    assert "117 MiB" in logdoctor.diagnose(traceback(error)).root_cause.explanation
