"""A finding is an error only if it ended the run or cost the job its GPU."""

import pytest

import logdoctor
from logdoctor.api import Diagnoser
from logdoctor.environment.model import Stall, Watch
from logdoctor.sources import scan_bytes
from tests.runs.logs import SCANCEL, TIME_LIMIT, TORCH_OOM, causes, steps, traceback
from tests.support import CUBLAS, FALLBACK

BUG = "KeyError: 'label'"
CUDA_ERROR = "RuntimeError: CUDA error: invalid argument\n"
TIMEOUT = "[rank1]:[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, NumelIn=1, NumelOut=1, Timeout(ms)=600000) ran for 600010 milliseconds before timing out.\n"
XID = "[900.000001] NVRM: Xid (PCI:0000:3b:00): 79, pid=400, GPU has fallen off the bus.\n"
CUDNN_MISMATCH = "E external/xla/xla/stream_executor/cuda/cuda_dnn.cc:447] Loaded runtime CuDNN library: 9.1.0 but source was compiled with: 9.8.0.\n"
FATAL_LINE = "F0301 10:00:00.000001 7 reader.cc:12] Check failed: shard < num_shards\n"
EXITED = "srun: error: n1: task 0: Exited with exit code 1\n"


def diagnose_watched(log, **watch):
    return Diagnoser.create().report([scan_bytes(log.encode())], Watch(**watch))


def unexplained(report):
    return [failure.text for failure in report.unexplained]


def test_errors_that_cancelling_causes_are_left_out():
    assert causes(logdoctor.diagnose(steps() + CUDA_ERROR)) == [("cuda-error", "error")]
    assert causes(logdoctor.diagnose(steps() + SCANCEL + CUDA_ERROR)) == []
    # The job's own output can reach the log before the scheduler's message.
    assert causes(logdoctor.diagnose(steps() + CUBLAS + SCANCEL)) == []


@pytest.mark.parametrize(
    ("log", "cause"),
    [(XID, "hardware-fault"), (TIMEOUT, "collective-timeout"), (FALLBACK, "cpu-only-build")],
)
def test_a_cancelled_job_keeps_what_went_wrong_before_as_a_warning(log, cause):
    assert causes(logdoctor.diagnose(log + SCANCEL)) == [(cause, "warning")]


def test_a_cancelled_job_keeps_an_error_that_it_survived():
    report = logdoctor.diagnose(CUBLAS + steps() + SCANCEL)
    assert causes(report) == [("no-headroom", "warning")]


def test_an_error_that_did_not_cause_the_time_limit_is_a_warning():
    report = logdoctor.diagnose(CUDNN_MISMATCH + TIME_LIMIT)
    assert causes(report) == [("time-limit", "error"), ("cudnn-mismatch", "warning")]


def test_a_stall_stays_an_error_when_the_job_is_then_preempted():
    log = steps() + TIME_LIMIT.replace("TIME LIMIT", "PREEMPTION")
    assert ("stalled", "error") in causes(diagnose_watched(log, stall=Stall(seconds=900)))


def test_an_ordinary_bug_downgrades_an_earlier_error():
    report = logdoctor.diagnose(CUDNN_MISMATCH + traceback(BUG))
    assert causes(report) == [("cudnn-mismatch", "warning")]
    assert unexplained(report) == [BUG]


def test_an_error_stays_if_an_unknown_gpu_exception_follows():
    report = logdoctor.diagnose(CUDNN_MISMATCH + traceback("RuntimeError: the GPU said no"))
    assert causes(report) == [("cudnn-mismatch", "error")]


def test_a_hardware_fault_stays_an_error_beside_an_ordinary_exception():
    assert causes(logdoctor.diagnose(XID + traceback(BUG))) == [("hardware-fault", "error")]


@pytest.mark.parametrize(
    ("prefix", "severity"), [("[rank1]: ", "error"), ("[rank0]: ", "warning"), ("", "warning")]
)
def test_a_bug_does_not_downgrade_an_error_on_another_rank(prefix, severity):
    report = logdoctor.diagnose(prefix + CUDNN_MISMATCH + traceback(BUG, prefix="[rank0]: "))
    assert causes(report) == [("cudnn-mismatch", severity)]


def test_a_caught_exception_is_a_warning_if_a_bug_then_ends_the_run():
    caught = traceback(f"torch.OutOfMemoryError: {TORCH_OOM}").replace("<module>", "try_batch")
    report = logdoctor.diagnose(caught + traceback(BUG))
    assert causes(report) == [("workload-too-large", "warning")]
    assert unexplained(report) == [BUG]


@pytest.mark.parametrize(("rank", "expected"), [(0, []), (1, [("native-crash", "error")])])
def test_a_bug_explains_a_segfault_only_on_its_own_rank(rank, expected):
    segfault = f"[rank{rank}]: Fatal Python error: Segmentation fault\n"
    report = logdoctor.diagnose(traceback(BUG, prefix="[rank0]: ") + segfault)
    assert causes(report) == expected
    assert unexplained(report) == [BUG]


@pytest.mark.parametrize(
    "failure",
    [traceback(BUG, prefix="[rank0]: "), f"[rank0]: {FATAL_LINE}"],
    ids=["exception", "fatal line"],
)
def test_a_bug_explains_the_timeouts_of_other_ranks(failure):
    report = logdoctor.diagnose(failure + TIMEOUT)
    assert causes(report) == []
    assert [shown.ranks for shown in report.unexplained] == [[0]]


def test_different_bugs_on_two_ranks_are_both_shown():
    other = "ValueError: empty batch"
    log = traceback(BUG, prefix="[rank0]: ") + traceback(other, prefix="[rank1]: ")
    assert unexplained(logdoctor.diagnose(log)) == [BUG, other]


def test_a_bug_does_not_explain_a_message_that_names_its_own_cause():
    no_interface = "[rank1]: n1:7:7 [0] NCCL WARN Bootstrap : no socket interface found\n"
    report = logdoctor.diagnose(no_interface + traceback(BUG, prefix="[rank0]: "))
    assert causes(report) == [("nccl-network", "error")]


def test_a_fatal_line_is_a_symptom_of_an_earlier_error():
    report = logdoctor.diagnose(CUDNN_MISMATCH + FATAL_LINE)
    assert causes(report) == [("cudnn-mismatch", "error")]
    assert unexplained(report) == []


@pytest.mark.parametrize("ending", [FATAL_LINE, EXITED])
def test_falling_back_to_the_cpu_does_not_explain_a_later_failure(ending):
    report = logdoctor.diagnose(FALLBACK + ending)
    assert [failure.line for failure in report.unexplained] == [2]


def test_falling_back_to_the_cpu_explains_a_time_limit():
    report = logdoctor.diagnose(FALLBACK + steps() + TIME_LIMIT)
    assert causes(report) == [("cpu-only-build", "error")]
    assert unexplained(report) == []


def test_a_job_that_logdoctor_stopped_has_no_unexplained_failure():
    report = diagnose_watched(FALLBACK, exit_status=-15, stopped_for="cpu-only-build")
    assert causes(report) == [("cpu-only-build", "error")]
    assert unexplained(report) == []


@pytest.mark.parametrize(
    ("name", "message", "is_listed"),
    [("KeyError", "'label'", True), ("OutOfMemoryError", TORCH_OOM, False)],
    ids=["unknown", "known"],
)
def test_the_story_lists_a_caught_exception_only_if_no_finding_does(name, message, is_listed):
    caught = traceback(f"{name}: {message}").replace("<module>", "try_batch")
    report = logdoctor.diagnose(caught + steps(1000))
    assert (name in " ".join(report.story)) == is_listed
