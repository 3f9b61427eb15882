"""An INFO line is not an error, in any logger's format."""

import pytest

import logdoctor
from tests.runs.logs import causes

HEADERS = [
    "I0718 19:11:57.544937 310893 compiler.cc:3668] ",
    "I0000 00:00:1721329917.544937 310893 compiler.cc:3668] ",
    "2024-07-18 19:11:57.544937: I external/xla/xla/service/compiler.cc:3668] ",
    "(pid=) I0718 19:11:57.544937 310893 2a886c8_compiler_base.cc:3668] ",
    "2024-07-18 19:11:57,544 - trainer - INFO - ",
    "2024-07-18 19:11:57.544 | INFO     | trainer:fit:12 - ",
    "DEBUG:trainer:",
    "INFO:root:",
    "[INFO] ",
    "INFO 07-18 19:11:57 [worker.py:12] ",
    "I0718 19:11:57.544937 310893 train.py:12] ",
]
MESSAGES = [
    "Ran out of memory in memory space vmem. Used 20.00M of 16.00M vmem.",
    "out of resource: shared memory, Required: 131072, Hardware limit: 101376",
    "CUDA out of memory. Tried to allocate 2.00 GiB",
    "Duplicate GPU detected",
    "Watchdog caught collective operation timeout",
    "No space left on device",
]


def causes_in(log):
    return causes(logdoctor.diagnose(log))


@pytest.mark.parametrize("message", MESSAGES)
@pytest.mark.parametrize("header", HEADERS)
def test_an_info_line_gives_no_finding(header, message):
    assert causes_in(f"{message}\n")
    assert causes_in(f"{header}{message}\n") == []


@pytest.mark.parametrize("header", HEADERS)
def test_an_info_line_that_names_a_failure_is_a_warning(header):
    log = f"{header}Retrying after an error: CUDA out of memory. Tried to allocate 2.00 GiB\n"
    assert causes_in(log) == [("workload-too-large", "warning")]


def test_an_info_line_that_the_job_died_of_is_an_error():
    log = (
        "2024-07-18 19:11:57,544 - trainer - INFO - Step failed: CUDA out of memory. Tried to allocate 2.00 GiB\n"
        "srun: error: node1: task 0: Exited with exit code 1\n"
    )
    assert causes_in(log) == [("workload-too-large", "error")]


def test_a_traceback_that_a_wrapper_relays_is_an_error():
    lines = [
        "Traceback (most recent call last):",
        '  File "/app/run.py", line 4, in <module>',
        "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB",
    ]
    log = "".join(f"I0718 19:11:57.544937 31 run_docker.py:247] {line}\n" for line in lines)
    assert causes_in(log) == [("workload-too-large", "error")]


def test_a_wrapper_does_not_hide_the_level_of_what_it_relays():
    log = "2024-07-18 19:11:57,544 - wrapper - INFO - E0718 19:11:57.544937 31 cuda_blas.cc:202] failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED\n"
    assert causes_in(log) == [("no-headroom", "error")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("I tensorflow/stream_executor/cuda/cuda_diagnostics.cc:156] kernel driver does not appear to be running on this host (node1)", "no-device"),
        ("node1:10:20 [0] NCCL INFO Call to connect returned Connection refused, retrying", "nccl-network"),
        ("I tensorflow/core/common_runtime/bfc_allocator.cc:1088] Sum Total of in-use chunks: 14.00GiB", "workload-too-large"),
        ("I external/xla/xla/stream_executor/cuda/cuda_driver.cc:1578] failed to allocate 11.72GiB (12582912000 bytes) from device", "allocator-retry"),
    ],
)  # fmt: skip
def test_what_frameworks_report_only_at_info_level_still_counts(line, cause):
    assert [found for found, _ in causes_in(f"{line}\n")] == [cause]
