"""`logdoctor check --follow`"""

from __future__ import annotations

import contextlib
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from logdoctor.api import Diagnoser
from logdoctor.cli.common import complain
from logdoctor.errors import LogdoctorError
from logdoctor.events import Event
from logdoctor.live.activity import JobState
from logdoctor.live.alerts import Herald, Policy
from logdoctor.live.confirmation import ends_at_caught_error, has_fatal_ending
from logdoctor.live.log_writers import LogWriters
from logdoctor.parsing.loops import StepCounter
from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan, Scanner
from logdoctor.report import Report
from logdoctor.sources import STDIN, find_logs, finish

POLL = 0.2
BLOCK = 1 << 20
# A launcher's summary and a scheduler's epilogue come some seconds after the job's last line.
QUIET = 5.0
# With no writer in sight, a traceback may have been caught, and "finished" may be one stage's.
QUIET_WITHOUT_WRITER = {"exception": 20.0, "finished": 10.0}
WRITERS_EVERY = 2.0
SEARCH_SHARE = 0.02  # of the time: a login node has thousands of processes


class GrowingLog:
    def __init__(self, path: str, site: SiteGrammars) -> None:
        self.scanner = Scanner(path, site=site)
        self.steps = StepCounter()
        self.size = 0
        self.changed = 0.0  # Unix time
        self._path = Path(path)
        self._inode: int | None = None

    def read(self) -> None:
        """A file that was replaced or emptied is another run's."""
        try:
            with self._path.open("rb") as file:
                status = os.fstat(file.fileno())
                if self.size and (status.st_ino != self._inode or status.st_size < self.size):
                    self.scanner, self.size = self.scanner.for_source(self.scanner.source), 0
                self._inode = status.st_ino
                if not self.changed:
                    self.changed = min(status.st_mtime, time.time())
                elif status.st_size != self.size:
                    self.changed = time.time()
                file.seek(self.size)
                while self.size < status.st_size and (data := file.read(BLOCK)):
                    self.scanner.feed(data)
                    self.steps.feed(data)
                    self.size += len(data)
        except (FileNotFoundError, IsADirectoryError):  # a folder in which no log has appeared
            return
        except OSError as error:
            raise LogdoctorError(f"{self._path}: {error.strerror}") from error

    def preview(self) -> Scan:
        self.scanner.catch_up()
        return self.scanner.preview()


def follow(paths: Sequence[str], diagnoser: Diagnoser) -> Report:
    """Reads the logs as one job's, until that has ended or logdoctor is interrupted."""
    if STDIN in paths or any(Path(path).is_fifo() for path in paths):
        raise LogdoctorError("--follow is for files; pipe a running job into `logdoctor` itself")
    for path in paths:
        if find_logs([path]) == [path] and not os.path.isfile(path):  # noqa: PTH113 (Path's raises)
            complain(f"waiting for {path}")
    logs: dict[str, GrowingLog] = {}

    def previews() -> list[Scan]:
        return [log.preview() for log in logs.values() if log.size]

    def has_ended() -> bool:
        if writers.are_alive():
            return False
        if writers.were_seen:
            return True
        report = diagnoser.report(scans := previews())
        if report.ending is None:
            return False
        quiet = time.time() - max(log.changed for log in logs.values())
        is_final = report.ending.kind == "finished" or has_fatal_ending(report, _events(scans))
        return is_final and quiet > QUIET_WITHOUT_WRITER.get(report.ending.kind, 0)

    herald = Herald(
        previews, lambda scans, _: diagnoser.report(scans), complain, JobState(), Policy()
    )
    writers, is_over = LogWriters(), False
    size, next_question, next_search = 0, 0.0, 0.0
    with _until_interrupted() as interrupted:
        while True:
            is_last_turn = interrupted.is_set()
            for path in find_logs(paths):
                if path not in logs:
                    logs[path] = GrowingLog(path, diagnoser.rules.grammars)
                logs[path].read()
            size, earlier = sum(log.size for log in logs.values()), size
            is_over = is_over and size == earlier
            if is_over or is_last_turn:
                break
            herald.look(size, sum(log.steps.count() for log in logs.values()))
            now = time.monotonic()
            is_due = size == earlier and size > 0 and now > next_question
            if size != earlier or is_due:
                next_question = now + QUIET
            if is_due or now > next_search:
                writers.update(logs)
                next_search = now + max(WRITERS_EVERY, (time.monotonic() - now) / SEARCH_SHARE)
            is_over = is_due and has_ended()
            time.sleep(POLL)
    found = [finish(log.scanner) for log in logs.values() if log.changed]
    if not found:
        raise LogdoctorError(f"{paths[0]}: no log has appeared")
    report = diagnoser.report(found)
    writers.update(logs)
    is_gone = writers.were_seen and not writers.are_alive()
    is_open_ended = not is_gone and ends_at_caught_error(report, _events(found))
    return _unfinished(report) if is_open_ended else report


def _events(scans: Sequence[Scan]) -> list[Event]:
    return [event for scan in scans for event in scan.events]


def _unfinished(report: Report) -> Report:
    """A log that stops at a logged error reads as failed, but this one may go on."""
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
def _until_interrupted() -> Iterator[threading.Event]:
    interrupted = threading.Event()
    numbers = (signal.SIGINT, signal.SIGTERM)
    handlers = {number: signal.signal(number, lambda *_: interrupted.set()) for number in numbers}
    try:
        yield interrupted
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
