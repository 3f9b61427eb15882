"""The relay's end of the analysis process."""

from __future__ import annotations

import contextlib
import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import IO

from logdoctor.live.buffer import Spool
from logdoctor.live.protocol import (
    Brief,
    Ending,
    Piece,
    Request,
    Result,
    Standing,
    write_control,
    write_piece,
)
from logdoctor.live.writer import enlarge_pipe

# With the excerpts and the queue of output, the relay stays under 100 MB.
MAIN_SPOOL, SIDE_SPOOL = 48 << 20, 8 << 20
SAVED_QUEUE = 4 << 20  # of a saved log, which waits for the analysis
TURN = 0.1  # how long a request waits for its fill
PATIENCE = 5.0  # at work, the analysis speaks ten times a second
DEATH_PATIENCE = 1.0
CATCH_UP_AFTER_SIGNAL = 10.0  # Slurm and Kubernetes send SIGKILL 30 s after SIGTERM
KEPT_AFTER_SKIP = 512 << 10
# The analysis gets the job's variables to read. -I keeps it from obeying those meant for Python,
# and it takes this process's import path.
FLAGS = ["-I", "-X", f"utf8={sys.flags.utf8_mode}", *["-B"] * sys.dont_write_bytecode]
START = "import sys; sys.path[:] = sys.argv[1:]; from logdoctor.live.worker import main; main()"


class Analyst:
    def __init__(
        self,
        brief: Brief,
        env: Mapping[str, str],
        listeners: Mapping[str, Callable[[str], None]] | None = None,
        note_counts: Sequence[Callable[[int, int], None]] = (),
    ) -> None:
        self._brief = brief
        self._listeners = listeners or {}
        self._note_counts = note_counts
        self._spools = [Spool(MAIN_SPOOL), *(Spool(SIDE_SPOOL) for _ in brief.sources[1:])]
        self._requests: list[Request] = []
        self._ending: Ending | None = None
        self._result: Result | None = None
        self._is_done = False
        self._skip_at: float | None = None
        self._last_heard = time.monotonic()
        self._changed = threading.Condition()
        self._process = subprocess.Popen(
            [sys.executable, *FLAGS, "-c", START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=env,
            start_new_session=True,  # out of the reach of Ctrl-C
        )
        threading.Thread(target=self._converse, daemon=True).start()

    def feed(self, log: int, piece: Piece) -> None:
        """Never waits, unless the log is a saved one."""
        with self._changed:
            spool = self._spools[log]
            while self._brief.is_saved and spool.size > SAVED_QUEUE and self._is_working():
                self._changed.wait(TURN)
            if not self._is_done:
                spool.add(piece)
                if self._can_fill():
                    self._changed.notify_all()

    def conclude(
        self, ending: Ending, is_interrupted: Callable[[], bool] = lambda: False
    ) -> Result | None:
        """Waits until all text is read, unless interrupted. None if the process died or stalled."""
        with self._changed:
            self._ending = ending
            self._last_heard = time.monotonic()
            self._changed.notify_all()
            while self._is_working():
                if self._skip_at is None and is_interrupted():
                    self._skip_at = time.monotonic() + CATCH_UP_AFTER_SIGNAL
                self._changed.wait(TURN)
            self._process.kill()
            # Not for ever: a process that is stuck in the driver cannot be killed.
            self._changed.wait_for(lambda: self._is_done, DEATH_PATIENCE)
        return self._result

    def _is_working(self) -> bool:
        return not self._is_done and time.monotonic() < self._last_heard + PATIENCE

    def _can_fill(self) -> bool:
        pairs = zip(self._spools, self._requests, strict=False)
        return self._ending is not None or any(spool.size >= asked.size for spool, asked in pairs)

    def _converse(self) -> None:
        down, up = self._process.stdin, self._process.stdout
        assert down and up
        try:
            with contextlib.suppress(OSError), down, up:
                enlarge_pipe(down.fileno())
                write_control(down, asdict(self._brief))
                for line in up:
                    self._last_heard = time.monotonic()
                    if line.startswith(b"{") and line.endswith(b"}\n"):
                        self._hear(line, down)
            self._process.wait()
        finally:
            with self._changed:
                self._is_done = True
                self._spools = [Spool(0) for _ in self._spools]
                self._changed.notify_all()

    def _hear(self, line: bytes, down: IO[bytes]) -> None:
        message = json.loads(line)
        if "requests" in message:
            self._answer([Request(*each) for each in message["requests"]], down)
        elif "result" in message:
            self._result = Result(**message["result"])
        else:
            for topic, text in message.items():
                self._listeners[topic](text)

    def _answer(self, requests: list[Request], down: IO[bytes]) -> None:
        for note_count, request in zip(self._note_counts, requests, strict=False):
            if request.counted:
                note_count(*request.counted)
        with self._changed:
            self._requests = requests
            self._changed.wait_for(self._can_fill, TURN)
            self._requests = []
            portions = []
            for spool, request in zip(self._spools, requests, strict=True):
                if self._skip_at and time.monotonic() > self._skip_at:
                    spool.skip_to_end(KEPT_AFTER_SKIP)
                portions.append(spool.take(request.size))
            ending = asdict(self._ending) if self._ending else None
            standing = Standing(time.time(), [spool.size for spool in self._spools], ending)
            self._changed.notify_all()
        for log, pieces in enumerate(portions):
            for piece in pieces:
                write_piece(down, log, piece)
        write_control(down, standing)
