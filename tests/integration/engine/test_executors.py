"""`diagnose_files` on thread pools, process pools and Dask."""

import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import logdoctor
from tests.support import CUBLAS, need_module


@pytest.fixture
def archive(tmp_path):
    """200 logs, of which one is missing."""
    paths = [tmp_path / f"{number}.log" for number in range(200)]
    for number, path in enumerate(paths):
        path.write_text("step 1: loss=0.5\n" * (20000 + number) + CUBLAS)
    paths[3].unlink()
    return paths


def assert_complete(reports):
    assert [bool(report.error) for report in reports] == [number == 3 for number in range(200)]
    lines = [report.findings[0].evidence[0].line for report in reports if not report.error]
    assert lines == [20001 + number for number in range(200) if number != 3]


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_and_an_unreadable_file(archive, pool):
    with pool(2) as executor:
        assert_complete(logdoctor.diagnose_files(archive, executor=executor))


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
        worker_pid = next(iter(client.run(os.getpid).values()))
        dask = client.get_executor()
        tasks, pending_at_kill = [], []

        class KillingExecutor(Executor):
            def submit(self, function, /, *arguments):
                tasks.append(dask.submit(function, *arguments))
                if len(tasks) == 45:
                    tasks[0].result()
                    pending_at_kill.extend(task for task in tasks if not task.done())
                    os.kill(worker_pid, signal.SIGKILL)
                return tasks[-1]

        assert_complete(logdoctor.diagnose_files(archive, executor=KillingExecutor()))
        assert pending_at_kill
        assert worker_pid not in client.run(os.getpid).values()
