"""Every job here is synthetic."""

import json
import os
import random
import re
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import logdoctor
from logdoctor.phrases import spans
from tests.runs.logs import OOM, SCANCEL, traceback
from tests.support import CUBLAS, cli, need_module

RANKS = 1024
CULPRITS = {
    "hardware-fault": "RuntimeError: CUDA error: uncorrectable ECC error encountered",
    "illegal-access": "RuntimeError: CUDA error: device-side assert triggered",
    "workload-too-large": "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 90.00 GiB. GPU 5 has a total capacity of 79.15 GiB of which 60.00 GiB is free. Of the allocated memory 18.00 GiB is allocated by PyTorch, and 100.00 MiB is reserved by PyTorch but unallocated.",
    "host-oom": "OSError: [Errno 12] Cannot allocate memory",
    "shm-exhausted": "RuntimeError: DataLoader worker (pid 7) is killed by signal: Bus error.",
    "no-headroom": "RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`",
    "an ordinary bug": "KeyError: 'labels'",
    "collective-timeout": None,  # it says nothing
}
FALLOUT = [
    "[E301 10:{minute:02}:00.000000001 ProcessGroupNCCL.cpp:607] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000)\nterminate called after throwing an instance of 'c10::DistBackendError'",
    "torch.distributed.DistBackendError: NCCL error: remote process exited or there was a network error",
    "[E301 10:{minute:02}:00.000000001 ProcessGroupNCCL.cpp:607] Watchdog caught collective operation timeout\nsocketStartConnect: Connect to 192.0.2.1<4000> failed : Connection refused",
]


def job(seed, cause):
    """The culprit, and each rank's lines. Clocks are up to an hour apart."""
    rng = random.Random(seed)
    culprit = rng.choice([0, RANKS - 1, rng.randrange(RANKS), rng.randrange(RANKS)])
    logs = {}
    for rank in range(RANKS):
        fallout = rng.choices(FALLOUT, [20, 2, 1])[0].format(minute=rng.randrange(60))
        ending = CULPRITS[cause] if rank == culprit else fallout
        logs[rank] = ["step 1: loss=2.5", *(ending or "").splitlines()]
    return culprit, logs


def blamed(report):
    (only,) = [*report.findings, *report.unexplained]
    return ("an ordinary bug", *only.ranks) if report.unexplained else (only.cause, only.rank)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("cause", CULPRITS)
def test_the_culprit_among_files(cause, seed, tmp_path):
    culprit, logs = job(f"{cause}{seed}", cause)
    for rank, lines in logs.items():
        (tmp_path / f"node{rank // 8}-rank{rank}.log").write_text("\n".join(lines) + "\n")
    (report,) = logdoctor.diagnose_files([tmp_path], job=True)
    assert blamed(report) == (cause, culprit)
    assert all(each.host == f"node{culprit // 8}" for each in report.findings)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("cause", CULPRITS)
def test_the_culprit_among_interleaved_lines(cause, seed):
    culprit, logs = job(f"{seed}{cause}", cause)
    rng, lines = random.Random(seed), []
    for turn in range(3):
        lines += [
            f"[rank{rank}]: {line}\n"
            for rank in rng.sample(range(RANKS), RANKS)
            for line in logs[rank][turn : turn + 1]
        ]
    assert blamed(logdoctor.diagnose("".join(lines))) == (cause, culprit)


def test_the_rest_are_folded_into_a_sentence(tmp_path):
    for rank in range(64):
        folder = tmp_path / f"attempt_0/{rank}"
        folder.mkdir(parents=True)
        text = CULPRITS["workload-too-large"] if rank == 37 else FALLOUT[0].format(minute=1)
        (folder / "stderr.log").write_text(
            f"gpu-{rank // 8}:1:1 [5] NCCL INFO Init COMPLETE, nranks 64\n{text}\n"
        )
    text = cli("check", "--job", tmp_path).stdout.decode()
    assert "It began on rank 37, host gpu-4, GPU 5." in text
    assert "Ranks 0-36, 38-63 timed out waiting." in text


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


@pytest.fixture
def archive(tmp_path):
    paths = [tmp_path / f"{number}.log" for number in range(200)]
    for number, path in enumerate(paths):
        path.write_text("step 1: loss=0.5\n" * (20000 + number) + CUBLAS)
    paths[3].unlink()
    return paths


def assert_whole(reports):
    assert [bool(report.error) for report in reports] == [number == 3 for number in range(200)]
    lines = [report.findings[0].evidence[0].line for report in reports if not report.error]
    assert lines == [20001 + number for number in range(200) if number != 3]


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_and_an_unreadable_file(archive, pool):
    with pool(2) as executor:
        assert_whole(logdoctor.diagnose_files(archive, executor=executor))


def test_dask_with_a_worker_killed_part_way(archive):
    need_module("distributed")
    from distributed import Client, LocalCluster

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victim, dask, tasks, pending_at_kill = (
            next(iter(client.run(os.getpid).values())),
            client.get_executor(),
            [],
            [],
        )

        class Killing(Executor):
            def submit(self, function, /, *arguments):
                tasks.append(dask.submit(function, *arguments))
                if len(tasks) == 45:
                    tasks[0].result()
                    pending_at_kill.extend(task for task in tasks if not task.done())
                    os.kill(victim, signal.SIGKILL)
                return tasks[-1]

        assert_whole(logdoctor.diagnose_files(archive, executor=Killing()))
        assert pending_at_kill
        assert victim not in client.run(os.getpid).values()
