"""Diagnose one submitted job. This runs in a worker process, so it blocks no other request."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from logdoctor.api import Diagnoser
from logdoctor.environment.pasted import with_pasted
from logdoctor.output.log_view import LogView
from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan, Scanner
from logdoctor.report import Report
from logdoctor.sources import finish
from logdoctor.web.errors import RequestError, over_limit
from logdoctor.web.log_view import build_log_view
from logdoctor.web.machine_state import is_machine_state, is_snapshot, read_machine
from logdoctor.web.masking import log_as_upload, mask_log_view, mask_machine_state
from logdoctor.web.questions import QUESTIONS_BY_ANSWER_NAME, question_for
from logdoctor.web.uploads import LogFile, Unpacker, Upload

ScannedFile = tuple[LogFile, Scan]

SCAN_TIMEOUT_S = 60.0  # after this long, a proxy such as nginx stops waiting for the response
MAX_SKIPPED_NAMES = 5
NO_LOG = "There is no log yet. Paste one, or choose its files."
EMPTY_LOG = "The log holds no text. GPU errors go to stderr, so the job may need `2>&1`."


@dataclass(frozen=True)
class Settings:
    """The options that the server was started with."""

    gpu: str | None = None
    rules: Sequence[str] = ()
    ignore: Sequence[str] = ()
    redact: bool = False

    def diagnoser(self) -> Diagnoser:
        return Diagnoser.create(self.gpu, self.rules, self.ignore, self.redact)


@dataclass(frozen=True)
class Job:
    """What one request asks to have diagnosed."""

    files: Sequence[Upload]
    gpu: bytes = b""  # nvidia-smi output or a snapshot, never a path
    redact: bool = False
    example: Upload | None = None  # used only if there is no other log
    wants_masked_copy: bool = False
    skipped: Sequence[str] = ()  # the names of files that were dropped while reading the form


@dataclass(frozen=True)
class Diagnosis:
    """Everything that the result page shows."""

    report: Report
    view: LogView
    question: str | None  # a key of QUESTIONS
    state_names: list[str]  # the files that describe the machine
    labels: dict[str, str]  # maps each file's name to the name to show, which may be masked
    used_example: bool
    masked_copy: list[Upload] | None  # for a masked page to keep in place of the original files


def diagnose_for_api(job: Job, settings: Settings) -> Report:
    """Return the report that `check --job` gives for the same files."""
    diagnoser = _unmasked_diagnoser(settings, _gpu_field(job))
    skipped: list[str] = []
    scans = [scan for _, scan in _scan_uploads(job.files, diagnoser.rules.grammars, skipped)]
    if not scans:
        raise RequestError("None of the files is a log.")
    report = _with_skipped_note(diagnoser.report(scans), skipped)
    return (
        diagnoser.redactor(report).mask_report(report) if job.redact or settings.redact else report
    )


def diagnose_for_page(job: Job, settings: Settings) -> Diagnosis:
    skipped = list(job.skipped)
    logs, states, used_example = _classify_files(job, settings.diagnoser().rules.grammars, skipped)
    diagnoser = _unmasked_diagnoser(settings, states)
    report = _with_skipped_note(diagnoser.report([scan for _, scan in logs]), skipped)
    machine = with_pasted(diagnoser.machine, [event for _, scan in logs for event in scan.events])
    file_names = [file.name for file in job.files]
    question = question_for(report, machine, file_names)
    view = build_log_view(report, [(scan, file.text) for file, scan in logs])
    labels = {name: name for name in (*file_names, *(state.name for state in states))}
    masked_copy = None
    if job.redact or settings.redact:
        redactor = diagnoser.redactor(report, labels)
        view = mask_log_view(view, redactor)  # first, so that the redactor learns the log's names
        report = redactor.mask_report(report)
        labels = {name: redactor.mask_text(name) for name in labels}
        if job.wants_masked_copy:
            masked_copy = [
                log_as_upload(log, file.field)
                for (file, _), log in zip(logs, view.logs, strict=True)
            ]
            if used_example:
                del masked_copy[0]  # the form names the example, and needs no copy of it
            masked_copy += [mask_machine_state(state, redactor) for state in states]
    return Diagnosis(
        report=report,
        view=view,
        question=question.key if question else None,
        state_names=[labels[state.name] for state in states],
        labels=labels,
        used_example=used_example,
        masked_copy=masked_copy,
    )


def _classify_files(
    job: Job, grammars: SiteGrammars, skipped: list[str]
) -> tuple[list[ScannedFile], list[LogFile], bool]:
    """Return the logs, the machine state files, and whether the first log is the example."""
    files = _scan_uploads(job.files, grammars, skipped)
    logs = [(file, scan) for file, scan in files if not is_machine_state(file, scan)]
    used_example = False
    if job.example and all(file.name in QUESTIONS_BY_ANSWER_NAME for file, _ in logs):
        logs = _scan_uploads([job.example], grammars, skipped) + logs
        used_example = True
    if not logs:  # nvidia-smi's table alone can give a finding
        logs = [(file, scan) for file, scan in files if not is_snapshot(file)]
    log_ids = {id(file) for file, _ in logs}
    states = [*_gpu_field(job), *(file for file, _ in files if id(file) not in log_ids)]
    if not logs:
        raise RequestError(f"That only describes the machine. {NO_LOG}" if states else NO_LOG)
    if not any(file.text.strip() for file, _ in logs):
        first_file, _ = logs[0]
        raise RequestError(EMPTY_LOG, first_file.field)
    return logs, states, used_example


def _gpu_field(job: Job) -> list[LogFile]:
    """Return the text of the GPU state field as a file, unless it is empty."""
    return [LogFile("GPU state", job.gpu, job.gpu, "gpu")] if job.gpu.strip() else []


def _unmasked_diagnoser(settings: Settings, states: Sequence[LogFile]) -> Diagnoser:
    """Return a diagnoser for the submitted machine state. The caller masks its report."""
    diagnoser = replace(settings.diagnoser(), redact=False)
    return replace(diagnoser, machine=read_machine(states)) if states else diagnoser


def _scan_uploads(
    uploads: Sequence[Upload], grammars: SiteGrammars, skipped: list[str]
) -> list[ScannedFile]:
    """Unpack and scan the uploads, and add the names of any skipped files to `skipped`."""
    deadline = time.monotonic() + SCAN_TIMEOUT_S

    def check_deadline() -> None:
        if time.monotonic() > deadline:
            raise over_limit("This job takes too long to read")

    def scan(file: LogFile) -> Scan:
        check_deadline()
        scanner = Scanner(file.name, check_deadline, grammars)
        scanner.feed(file.data)
        return replace(finish(scanner), modified_at=file.modified)

    unpacker = Unpacker(check_deadline)
    files = [file for upload in uploads for file in unpacker.unpack(upload)]
    skipped += unpacker.skipped
    return [(file, scan(file)) for file in files]


def _with_skipped_note(report: Report, skipped: Sequence[str]) -> Report:
    if not skipped:
        return report
    names = ", ".join(skipped[:MAX_SKIPPED_NAMES])
    if len(skipped) > MAX_SKIPPED_NAMES:
        names += f" and {len(skipped) - MAX_SKIPPED_NAMES:,} more"
    note = f"Hidden or binary, and so not read: {names}."
    return report.model_copy(update={"notes": [*report.notes, note]})
