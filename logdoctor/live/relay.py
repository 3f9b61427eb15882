"""Send a job's output to the worker process, and print the alerts and the report that return."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from logdoctor.errors import LogdoctorError
from logdoctor.live.buffer import LogBackup
from logdoctor.live.protocol import Ending, Result, Text, WorkerConfig
from logdoctor.live.worker_client import WorkerClient
from logdoctor.live.writer import NonBlockingWriter
from logdoctor.options import Options, width_and_colour

RESTART_NOTE = "The analysis stalled or died during the run, so GPU samples were lost."


class MessageWriter:
    """Writes logdoctor's own text to stderr, starting on a line of its own.

    `shares_screen` is True if that text appears among the main log's lines.
    """

    def __init__(self, stderr: NonBlockingWriter, *, shares_screen: bool) -> None:
        self._stderr = stderr
        self._shares_screen = shares_screen
        self._is_mid_line = False

    def note_output(self, data: bytes) -> None:
        """Call this with each piece of the main log."""
        self._is_mid_line = self._shares_screen and not data.endswith(b"\n")

    def write(self, text: str) -> None:
        text = f"\n{text}" if self._is_mid_line else text
        encoding = getattr(sys.stderr, "encoding", None) or "utf-8"
        self._stderr.send(text.encode(encoding, "replace"), may_wait=False)
        self._is_mid_line = False


class Relay:
    """Connects a job's logs to a worker. If that fails, a second worker reads a backup at the end.

    `is_shared` returns True if another process also writes to the logs, so that a finding may not
    be this job's.
    """

    def __init__(
        self,
        config: WorkerConfig,
        env: Mapping[str, str],
        messages: MessageWriter,
        *,
        stop_job: Callable[[str], None] = lambda cause: None,
        is_shared: Callable[[], bool] = lambda: False,
    ) -> None:
        self._config = config
        self._env = env
        self._messages = messages
        self._stop_job = stop_job
        self._is_shared = is_shared
        self._backups = [LogBackup() for _ in config.sources]
        self._worker = self._start_worker(config)

    def feed(self, log_index: int, data: bytes) -> None:
        """Pass new output of one log to the worker."""
        if log_index == 0:
            self._messages.note_output(data)
        self._backups[log_index].add(data)
        if self._worker:
            self._worker.feed(log_index, Text(time.time(), data))

    def finish(self, ending: Ending, is_interrupted: Callable[[], bool] = lambda: False) -> Result:
        """Wait for the final report, and print it."""
        result = self._worker.finish(ending, is_interrupted) if self._worker else None
        result = result or self._analyse_backups(ending, is_interrupted)
        result = result or Result(error="the analysis failed; the job was not affected")
        if text := result.output:
            self._messages.write(text)
        return result

    def _start_worker(self, config: WorkerConfig) -> WorkerClient | None:
        handlers = {"alert": self._on_alert, "report": self._messages.write, "stop": self._on_stop}
        with contextlib.suppress(OSError, RuntimeError):  # out of memory, processes or threads
            return WorkerClient(config, self._env, handlers)
        return None

    def _analyse_backups(self, ending: Ending, is_interrupted: Callable[[], bool]) -> Result | None:
        worker = self._start_worker(replace(self._config, job_has_ended=True))
        if worker is None:
            return None
        for log_index, backup in enumerate(self._backups):
            for piece in backup.pieces():
                worker.feed(log_index, piece)
        has_gap = any(backup.has_gap for backup in self._backups)
        note = f"{RESTART_NOTE} {'The middle of the log' if has_gap else 'No text'} was skipped."
        return worker.finish(replace(ending, notes=[*ending.notes, note]), is_interrupted)

    def _on_alert(self, message: str) -> None:
        if not self._is_shared():
            self._print(message)

    def _on_stop(self, cause: str) -> None:
        if cause != "stalled" and self._is_shared():
            self._print(f"not ending the job for {cause}: another process writes to the same file")
        else:
            self._print(f"ending the job, as --stop-on {cause} asks")
            self._stop_job(cause)

    def _print(self, message: str) -> None:
        self._messages.write(f"logdoctor: {message}\n")


def worker_config(options: Options, sources: list[str], **fields: Any) -> WorkerConfig:
    """Return the configuration of a worker whose report goes to this process's stderr."""
    return WorkerConfig(options._asdict(), sources, *width_and_colour(sys.stderr), **fields)


def validate_options(options: Options) -> None:
    """Start a worker, and raise `LogdoctorError` if it rejects the options."""
    config = worker_config(options, ["stderr"], started=time.time(), validate_only=True)
    result = WorkerClient(config, os.environ).finish(Ending())
    if result and result.is_bad_input:
        raise LogdoctorError(result.error)
