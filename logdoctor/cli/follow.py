"""`logdoctor check --follow`: read a job's log files as they grow, until the job has ended."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from logdoctor.api import Diagnoser
from logdoctor.cli.common import print_error
from logdoctor.errors import LogdoctorError
from logdoctor.events import Event
from logdoctor.live.alerts import AlertMonitor, AlertPolicy
from logdoctor.live.confirmation import ends_at_caught_error, has_fatal_ending
from logdoctor.live.file_writers import FileWriters
from logdoctor.live.job_state import JobState
from logdoctor.parsing.loops import StepCounter
from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan, Scanner
from logdoctor.report import Report
from logdoctor.sources import STDIN, find_logs, finish

POLL_INTERVAL_S = 0.2
READ_BYTES = 1 << 20
# A launcher's summary and a scheduler's epilogue come some seconds after the job's last line.
MIN_QUIET_S = 5.0
# If no writer was seen, a traceback may have been caught, and "finished" may mean only one stage.
MIN_QUIET_WITHOUT_WRITER_S = {"exception": 20.0, "finished": 10.0}
WRITER_SEARCH_INTERVAL_S = 2.0
MAX_WRITER_SEARCH_SHARE = 0.02  # of the time: a login node has thousands of processes


def follow_logs(paths: Sequence[str], diagnoser: Diagnoser) -> Report:
    """Read the logs as one job's, until the job has ended or logdoctor is interrupted."""
    if STDIN in paths or any(Path(path).is_fifo() for path in paths):
        raise LogdoctorError("--follow is for files; pipe a running job into `logdoctor` itself")
    for path in paths:
        if find_logs([path]) == [path] and not os.path.isfile(path):  # noqa: PTH113 (Path's raises)
            print_error(f"waiting for {path}")
    job = FollowedJob(paths, diagnoser)
    with _catch_interrupts() as interrupted:
        job.follow(interrupted)
    return job.final_report()


class FollowedJob:
    """A job that is known only by its log files and the processes that write them."""

    def __init__(self, paths: Sequence[str], diagnoser: Diagnoser) -> None:
        self._paths = paths
        self._diagnoser = diagnoser
        self._logs: dict[str, GrowingLog] = {}
        self._writers = FileWriters()
        self._alerts = AlertMonitor(
            preview=self._preview,
            make_report=lambda scans, _stop_cause: diagnoser.report(scans),
            send_alert=print_error,
            state=JobState(),
            policy=AlertPolicy(),
        )

    def follow(self, interrupted: threading.Event) -> None:
        size, has_ended = 0, False
        next_end_check = next_writer_search = 0.0
        while True:
            was_interrupted = interrupted.is_set()  # checked first, so that one more read follows
            previous_size, size = size, self._read_logs()
            has_grown = size != previous_size
            if was_interrupted or (has_ended and not has_grown):
                return
            self._alerts.check(size, sum(log.steps.count() for log in self._logs.values()))
            now = time.monotonic()
            is_quiet = not has_grown and size > 0 and now > next_end_check
            if has_grown or is_quiet:
                next_end_check = now + MIN_QUIET_S
            if is_quiet or now > next_writer_search:
                self._writers.update(self._logs)
                pause = (time.monotonic() - now) / MAX_WRITER_SEARCH_SHARE
                next_writer_search = now + max(WRITER_SEARCH_INTERVAL_S, pause)
            has_ended = is_quiet and self._has_ended()
            time.sleep(POLL_INTERVAL_S)

    def final_report(self) -> Report:
        scans = [finish(log.scanner) for log in self._logs.values() if log.changed_at]
        if not scans:
            raise LogdoctorError(f"{self._paths[0]}: no log has appeared")
        report = self._diagnoser.report(scans)
        self._writers.update(self._logs)
        has_exited = self._writers.were_seen and not self._writers.are_alive()
        if not has_exited and ends_at_caught_error(report, _events(scans)):
            return _as_still_running(report)
        return report

    def _read_logs(self) -> int:
        """Read what is new, also in new files, and return the total size of the logs."""
        for path in find_logs(self._paths):
            if path not in self._logs:
                self._logs[path] = GrowingLog(path, self._diagnoser.rules.grammars)
            self._logs[path].read()
        return sum(log.size for log in self._logs.values())

    def _preview(self) -> list[Scan]:
        return [log.preview() for log in self._logs.values() if log.size]

    def _has_ended(self) -> bool:
        """Return True if the job has ended, judged by its writers if any were seen, or its log."""
        if self._writers.are_alive():
            return False
        if self._writers.were_seen:
            return True
        scans = self._preview()
        report = self._diagnoser.report(scans)
        if report.ending is None:
            return False
        quiet_s = time.time() - max(log.changed_at for log in self._logs.values())
        is_final = report.ending.kind == "finished" or has_fatal_ending(report, _events(scans))
        return is_final and quiet_s > MIN_QUIET_WITHOUT_WRITER_S.get(report.ending.kind, 0)


class GrowingLog:
    """One log file, scanned up to its present end."""

    def __init__(self, path: str, grammars: SiteGrammars) -> None:
        self.scanner = Scanner(path, site=grammars)
        self.steps = StepCounter()
        self.size = 0
        self.changed_at = 0.0  # Unix time, or 0 until the file has appeared
        self._path = Path(path)
        self._inode: int | None = None

    def read(self) -> None:
        """Scan the new bytes. A replaced or truncated file is another run's, so start again."""
        try:
            with self._path.open("rb") as file:
                status = os.fstat(file.fileno())
                if self.size and (status.st_ino != self._inode or status.st_size < self.size):
                    self.scanner, self.size = self.scanner.for_source(self.scanner.source), 0
                self._inode = status.st_ino
                if not self.changed_at:
                    self.changed_at = min(status.st_mtime, time.time())
                elif status.st_size != self.size:
                    self.changed_at = time.time()
                file.seek(self.size)
                while self.size < status.st_size and (data := file.read(READ_BYTES)):
                    self.scanner.feed(data)
                    self.steps.feed(data)
                    self.size += len(data)
        except (FileNotFoundError, IsADirectoryError):  # no log has appeared there yet
            return
        except OSError as error:
            raise LogdoctorError(f"{self._path}: {error.strerror}") from error

    def preview(self) -> Scan:
        """Return the scan so far, without finishing it."""
        self.scanner.catch_up()
        return self.scanner.preview()


def _events(scans: Sequence[Scan]) -> list[Event]:
    return [event for scan in scans for event in scan.events]


def _as_still_running(report: Report) -> Report:
    """Turn the report of a log that stops at a caught error from "failed" into "unknown"."""
    assert report.ending
    findings = [
        finding.model_copy(update={"severity": "warning"})
        if finding.severity == "error"
        else finding
        for finding in report.findings
    ]
    story = [
        "The job may still be running. Its log stops at an error that it may have caught, "
        f"on line {report.ending.line} of {report.ending.source}: {report.ending.text}"
    ]
    unknown: dict[str, object] = {"outcome": "unknown", "ending": None, "unexplained": []}
    return report.model_copy(update=unknown | {"story": story, "findings": findings})


@contextlib.contextmanager
def _catch_interrupts() -> Iterator[threading.Event]:
    """Yield an event that SIGINT and SIGTERM set, instead of ending the process."""
    interrupted = threading.Event()
    numbers = (signal.SIGINT, signal.SIGTERM)
    handlers = {number: signal.signal(number, lambda *_: interrupted.set()) for number in numbers}
    try:
        yield interrupted
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
