"""Find the rank that failed first among many. Every job here is synthetic."""

import cProfile
import json
import pstats
import random
import re

import pytest

import logdoctor
from logdoctor.api import Diagnoser
from logdoctor.phrases import spans
from logdoctor.sources import scan_bytes
from tests.runs.logs import OOM, SCANCEL, traceback
from tests.support import cli

RANKS = 1024
FIRST_ERRORS = {
    "hardware-fault": "RuntimeError: CUDA error: uncorrectable ECC error encountered",
    "illegal-access": "RuntimeError: CUDA error: device-side assert triggered",
    "workload-too-large": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 90.00 GiB. GPU 5 has a total capacity of 79.15 GiB of which 60.00 GiB is free. Of the allocated memory 18.00 GiB is allocated by PyTorch, and 100.00 MiB is reserved by PyTorch but unallocated.",
    "host-oom": "OSError: [Errno 12] Cannot allocate memory",
    "shm-exhausted": "RuntimeError: DataLoader worker (pid 7) is killed by signal: Bus error.",
    "no-headroom": "RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`",
    "an ordinary bug": "KeyError: 'labels'",
    "collective-timeout": None,  # the failed rank prints nothing
}
PEER_ERRORS = [
    "[E301 10:{minute:02}:00.000000001 ProcessGroupNCCL.cpp:607] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000)\nterminate called after throwing an instance of 'c10::DistBackendError'",
    "torch.distributed.DistBackendError: NCCL error: remote process exited or there was a network error",
    "[E301 10:{minute:02}:00.000000001 ProcessGroupNCCL.cpp:607] Watchdog caught collective operation timeout\nsocketStartConnect: Connect to 192.0.2.1<4000> failed : Connection refused",
]


def job(seed, cause):
    """Return the rank that fails first, and each rank's lines. Clocks are up to an hour apart."""
    rng = random.Random(seed)
    failed_rank = rng.choice([0, RANKS - 1, rng.randrange(RANKS), rng.randrange(RANKS)])
    logs = {}
    for rank in range(RANKS):
        peer_error = rng.choices(PEER_ERRORS, [20, 2, 1])[0].format(minute=rng.randrange(60))
        ending = FIRST_ERRORS[cause] if rank == failed_rank else peer_error
        logs[rank] = ["step 1: loss=2.5", *(ending or "").splitlines()]
    return failed_rank, logs


def cause_and_rank(report):
    (only,) = [*report.findings, *report.unexplained]
    return ("an ordinary bug", *only.ranks) if report.unexplained else (only.cause, only.rank)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("cause", FIRST_ERRORS)
def test_the_failed_rank_is_found_among_files(cause, seed, tmp_path):
    failed_rank, logs = job(f"{cause}{seed}", cause)
    for rank, lines in logs.items():
        (tmp_path / f"node{rank // 8}-rank{rank}.log").write_text("\n".join(lines) + "\n")
    (report,) = logdoctor.diagnose_files([tmp_path], job=True)
    assert cause_and_rank(report) == (cause, failed_rank)
    assert all(finding.host == f"node{failed_rank // 8}" for finding in report.findings)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("cause", FIRST_ERRORS)
def test_the_failed_rank_is_found_among_interleaved_lines(cause, seed):
    failed_rank, logs = job(f"{seed}{cause}", cause)
    rng, lines = random.Random(seed), []
    for turn in range(3):
        lines += [
            f"[rank{rank}]: {line}\n"
            for rank in rng.sample(range(RANKS), RANKS)
            for line in logs[rank][turn : turn + 1]
        ]
    assert cause_and_rank(logdoctor.diagnose("".join(lines))) == (cause, failed_rank)


def test_the_other_ranks_are_folded_into_one_sentence(tmp_path):
    for rank in range(64):
        folder = tmp_path / f"attempt_0/{rank}"
        folder.mkdir(parents=True)
        text = FIRST_ERRORS["workload-too-large"] if rank == 37 else PEER_ERRORS[0].format(minute=1)
        (folder / "stderr.log").write_text(
            f"gpu-{rank // 8}:1:1 [5] NCCL INFO Init COMPLETE, nranks 64\n{text}\n"
        )
    text = cli("check", "--job", tmp_path).stdout.decode()
    assert "It began on rank 37, host gpu-4, GPU 5." in text
    assert "Ranks 0-36, 38-63 timed out waiting." in text


def calls_to_diagnose(ranks, one_file):
    """Count function calls, which unlike time do not depend on the machine's load."""
    error = FIRST_ERRORS["workload-too-large"]
    logs = [traceback(error, "torch", f"[rank{rank}]: ") for rank in range(ranks)]
    if one_file:
        logs = ["".join(logs)]
    scans = [scan_bytes(log.encode(), f"{number}.log") for number, log in enumerate(logs)]
    diagnoser = Diagnoser.create()
    diagnoser.report(scans)  # loads the rules
    with cProfile.Profile() as profile:
        diagnoser.report(scans)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("one_file", [True, False])
def test_the_work_grows_linearly_with_the_number_of_failing_ranks(one_file):
    assert calls_to_diagnose(256, one_file) < 4.2 * calls_to_diagnose(64, one_file)


def test_spans():
    assert spans([5]) == "5"
    assert spans([0, 1, 2, 4, 9, 10]) == "0-2, 4, 9-10"
    assert spans(range(0, 40, 2)).endswith("22 and 8 more")


def test_summary(tmp_path):
    for number, host in enumerate(["n7", "n7", "n7", "n2"]):
        (tmp_path / f"job{number}.log").write_text(
            f"Mar 01 10:00:00 {host} kernel: NVRM: Xid (PCI:0:1): 79, gone\n"
        )
    for number in range(2):
        (tmp_path / f"big{number}.log").write_text(f"n2:1:1 [0] NCCL INFO Init COMPLETE\n{OOM}")
    endings = {"a": "Training complete\n", "b": SCANCEL, "c": traceback("KeyError: 1"), "d": ""}
    for name, ending in endings.items():
        (tmp_path / f"{name}.log").write_text(f"step 1\n{ending}")
    table = cli("check", "--summary", tmp_path).stdout.decode()
    assert [re.split("  +", row.strip())[:2] for row in table.splitlines()] == [
        ["logs", "ending"],
        ["4", "hardware-fault"],
        ["2", "workload-too-large"],
        ["1", "finished"],
        ["1", "stopped"],
        ["1", "ordinary error"],
        ["1", "no ending shown"],
        [""],
        ["failures", "host"],
        ["3", "n7"],
    ]
    summary = json.loads(cli("check", "--summary", "--format", "json", tmp_path).stdout)["summary"]
    assert summary["hosts"] == [{"host": "n7", "count": 3, "causes": ["hardware-fault"]}]
