"""Diagnosing one job. This runs in a worker process, so that it holds up no other request."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from logdoctor.api import Diagnoser
from logdoctor.environment.pasted import with_pasted
from logdoctor.output.log_view import LogView
from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan, Scanner
from logdoctor.report import Report
from logdoctor.sources import finish
from logdoctor.web.errors import Refusal, too_much
from logdoctor.web.log_view import log_view
from logdoctor.web.machine_state import is_machine_state, is_snapshot, machine_in
from logdoctor.web.masking import masked_log, masked_state, masked_view
from logdoctor.web.questions import ANSWERS, question_for
from logdoctor.web.uploads import LogFile, Unpacker, Upload

LONGEST_SCAN = 60.0  # seconds, after which a proxy such as nginx gives up on the answer
MAX_SKIPPED_NAMES = 5
NO_LOG = "There is no log yet. Paste one, or choose its files."
EMPTY = "That holds no text. GPU errors go to stderr, so the job may need `2>&1`."

Scanned = tuple[LogFile, Scan]


@dataclass(frozen=True)
class Settings:
    """What the server was started with."""

    gpu: str | None = None
    rules: Sequence[str] = ()
    ignore: Sequence[str] = ()
    redact: bool = False

    def diagnoser(self) -> Diagnoser:
        return Diagnoser.create(self.gpu, self.rules, self.ignore, self.redact)


class Job(NamedTuple):
    files: Sequence[Upload]
    gpu: bytes = b""  # nvidia-smi output or a snapshot, never a path
    redact: bool = False
    example: Upload | None = None  # read only if there is no other log
    wants_masked_copy: bool = False
    skipped: Sequence[str] = ()  # files that the form did not take


class Diagnosis(NamedTuple):
    report: Report
    view: LogView
    question: str | None
    states: list[str]  # the names of what told of the machine
    labels: dict[str, str]  # each file's name, as it may be shown
    is_of_example: bool
    masked_copy: list[Upload] | None  # of all that was read, for a masked page to send back


def report_for_api(job: Job, settings: Settings) -> Report:
    """As `check --job` reads the same files."""
    diagnoser = _diagnoser(settings, _gpu_box(job))
    skipped: list[str] = []
    scans = [scan for _, scan in _scanned(job.files, diagnoser.rules.grammars, skipped)]
    if not scans:
        raise Refusal("None of the files is a log.")
    report = _with_note_on(skipped, diagnoser.report(scans))
    return diagnoser.redactor(report).report(report) if job.redact or settings.redact else report


def diagnosis_for_page(job: Job, settings: Settings) -> Diagnosis:
    skipped = list(job.skipped)
    logs, states, is_of_example = _sorted_out(job, settings.diagnoser().rules.grammars, skipped)
    diagnoser = _diagnoser(settings, states)
    report = _with_note_on(skipped, diagnoser.report([scan for _, scan in logs]))
    known = with_pasted(diagnoser.machine, [event for _, scan in logs for event in scan.events])
    names = [file.name for file in job.files]
    question = question_for(report, known, names)
    view = log_view(report, [(scan, log.text) for log, scan in logs])
    labels = {name: name for name in (*names, *(state.name for state in states))}
    masked_copy = None
    if job.redact or settings.redact:
        redactor = diagnoser.redactor(report, labels)
        view = masked_view(view, redactor)  # first, since the whole log gives more names away
        report = redactor.report(report)
        labels = {name: redactor.text(name) for name in labels}
        if job.wants_masked_copy:
            own = list(zip(logs, view.logs, strict=True))[is_of_example:]
            masked_copy = [masked_log(shown, file.field) for (file, _), shown in own]
            masked_copy += [masked_state(state, redactor) for state in states]
    return Diagnosis(
        report,
        view,
        question.key if question else None,
        [labels[state.name] for state in states],
        labels,
        is_of_example,
        masked_copy,
    )


def _sorted_out(
    job: Job, site: SiteGrammars, skipped: list[str]
) -> tuple[list[Scanned], list[LogFile], bool]:
    """The logs, what only tells of the machine, and whether the example stands in for a log."""
    files = _scanned(job.files, site, skipped)
    logs = [(log, scan) for log, scan in files if not is_machine_state(log, scan)]
    is_of_example = False
    if job.example and all(log.name in ANSWERS for log, _ in logs):
        logs, is_of_example = _scanned([job.example], site, skipped) + logs, True
    # nvidia-smi's table can have a finding of its own.
    logs = logs or [(log, scan) for log, scan in files if not is_snapshot(log)]
    read_as_logs = {id(log) for log, _ in logs}
    states = [*_gpu_box(job), *(log for log, _ in files if id(log) not in read_as_logs)]
    if not logs:
        raise Refusal(f"That only describes the machine. {NO_LOG}" if states else NO_LOG)
    if not any(log.text.strip() for log, _ in logs):
        raise Refusal(EMPTY, logs[0][0].field)
    return logs, states, is_of_example


def _gpu_box(job: Job) -> list[LogFile]:
    return [LogFile("GPU state", job.gpu, job.gpu, "gpu")] if job.gpu.strip() else []


def _diagnoser(settings: Settings, states: Sequence[LogFile]) -> Diagnoser:
    diagnoser = replace(settings.diagnoser(), redact=False)
    return replace(diagnoser, machine=machine_in(states)) if states else diagnoser


def _scanned(files: Sequence[Upload], site: SiteGrammars, skipped: list[str]) -> list[Scanned]:
    """Adds the names of what it does not read to `skipped`."""
    deadline = time.monotonic() + LONGEST_SCAN

    def keep_to_time() -> None:
        if time.monotonic() > deadline:
            raise too_much("This takes too long to read here")

    def scan_of(log: LogFile) -> Scan:
        keep_to_time()
        scanner = Scanner(log.name, keep_to_time, site)
        scanner.feed(log.data)
        return replace(finish(scanner), modified=log.modified)

    unpacker = Unpacker(keep_to_time)
    logs = [log for file in files for log in unpacker.logs_in(file)]
    skipped += unpacker.skipped
    return [(log, scan_of(log)) for log in logs]


def _with_note_on(skipped: Sequence[str], report: Report) -> Report:
    if not skipped:
        return report
    more = len(skipped) - MAX_SKIPPED_NAMES
    names = ", ".join(skipped[:MAX_SKIPPED_NAMES]) + f" and {more:,} more" * (more > 0)
    note = f"Hidden or binary, and so not read: {names}."
    return report.model_copy(update={"notes": [*report.notes, note]})
