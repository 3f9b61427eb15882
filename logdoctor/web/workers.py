"""Worker processes, with a lane of their own for large jobs."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from logdoctor.input.archives import is_zip
from logdoctor.input.compression import Decompressor
from logdoctor.web.errors import Refusal
from logdoctor.web.submission import Job, Settings

LARGE = 256 << 10
WORKERS_PER_LANE = 2

Result = TypeVar("Result")


def _follow_server() -> None:
    """A worker ends with the server, however that ends, and not by the terminal's Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def _is_large(job: Job) -> bool:
    """Or may turn out to be, once it is unpacked."""
    contents = [job.gpu, *(file.data for file in job.files)]
    is_packed = any(Decompressor.detect(data) or is_zip(data) for data in contents)
    return is_packed or sum(map(len, contents)) > LARGE


class Workers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lanes: dict[bool, ProcessPoolExecutor] = {}

    async def run(self, work: Callable[[Job, Settings], Result], job: Job) -> Result:
        is_large = _is_large(job)
        if is_large not in self._lanes:
            context = multiprocessing.get_context("spawn")
            self._lanes[is_large] = ProcessPoolExecutor(WORKERS_PER_LANE, context, _follow_server)
        try:
            return await asyncio.wrap_future(
                self._lanes[is_large].submit(work, job, self._settings)
            )
        except BrokenExecutor as error:
            self._lanes.pop(is_large, None)  # the next request gets new workers
            raise Refusal("The analysis was interrupted. Try again.", status=503) from error

    def close(self) -> None:
        while self._lanes:
            self._lanes.popitem()[1].shutdown(cancel_futures=True)
