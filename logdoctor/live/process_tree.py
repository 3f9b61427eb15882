"""List and end a process together with its descendants."""

from __future__ import annotations

import contextlib
import time

import psutil

GRACE_PERIOD_S = 30.0  # for a last checkpoint, as Slurm and Kubernetes give by default
POLL_INTERVAL_S = 0.1


def with_descendants(root: psutil.Process | int) -> list[psutil.Process]:
    """Return the process and then its descendants, or nothing if it is gone."""
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(root) if isinstance(root, int) else root
        return [process, *process.children(recursive=True)]
    return []


def is_alive(process: psutil.Process | int) -> bool:
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(process) if isinstance(process, int) else process
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def terminate(processes: list[psutil.Process]) -> None:
    """Send SIGTERM, and after the grace period SIGKILL to the survivors and their descendants.

    psutil never signals an unrelated process that has since been given one of these PIDs.
    """
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.terminate()
    deadline = time.monotonic() + GRACE_PERIOD_S
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(POLL_INTERVAL_S)
    for survivor in filter(is_alive, processes):
        tree = with_descendants(survivor)
        for process in tree[1:] + tree[:1]:  # descendants first
            with contextlib.suppress(psutil.Error):
                process.kill()
