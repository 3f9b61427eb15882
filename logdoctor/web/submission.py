"""Diagnose one submitted job. This runs in a worker process, so it blocks no other request."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from logdoctor.api import Diagnoser
from logdoctor.environment.pasted import with_pasted
from logdoctor.output.log_view import LogView
from logdoctor.report import Report
from logdoctor.sources import natural_order
from logdoctor.web.errors import FieldName, RequestError
from logdoctor.web.input_list import Editor, Row, list_inputs, list_masked_inputs
from logdoctor.web.inputs import Inputs, ScannedFile, read_inputs
from logdoctor.web.log_view import build_log_view
from logdoctor.web.machine_state import is_snapshot, read_machine
from logdoctor.web.masking import (
    learn_names,
    log_as_upload,
    mask_lines,
    mask_log_view,
    mask_machine_state,
)
from logdoctor.web.questions import question_for
from logdoctor.web.uploads import LogFile, Upload

MAX_NAMES_IN_NOTE = 5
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
    """What one request asks to have diagnosed. The API uses only the first two fields."""

    inputs: Sequence[Upload]  # in the order in which they were added
    redact: bool = False
    skipped: Sequence[str] = ()  # the names of files that were dropped while reading the form
    unsent: Mapping[FieldName, str] = field(default_factory=dict)  # text that stays in its box
    editor: Editor | None = None
    wants_result: bool = True
    requires_log: bool = True  # if so, a job without a log is an error
    keeps_originals: bool = False  # otherwise a masked page keeps masked copies of its inputs


@dataclass(frozen=True)
class Result:
    report: Report
    view: LogView
    question: str | None  # a key of QUESTIONS
    state_names: list[str]  # the files that describe the machine


@dataclass(frozen=True)
class Page:
    """All that the page shows of a job. If there is a masked result, the rest is masked too."""

    rows: list[Row] = field(default_factory=list)
    skipped: Sequence[str] = ()
    texts: Mapping[FieldName, str] = field(default_factory=dict)  # for the text boxes
    errors: list[RequestError] = field(default_factory=list)
    result: Result | None = None


def diagnose_for_api(job: Job, settings: Settings) -> Report:
    """Return the report that `check --job` gives for the same files."""
    diagnoser = replace(settings.diagnoser(), redact=False)  # masked below, with the added notes
    inputs = read_inputs(job.inputs, diagnoser.rules.grammars)
    if inputs.refused:
        _, error = inputs.refused[0]
        raise error
    scans = [entry.scan for entry in inputs.files if entry.file.field != "gpu"]
    if not scans:
        raise RequestError("None of the files is a log.")
    if states := [entry.file for entry in inputs.files if entry.file.field == "gpu"]:
        diagnoser = replace(diagnoser, machine=read_machine(states)[0])
    report = _with_notes(diagnoser.report(scans), _skipped_notes(inputs.skipped))
    if job.redact or settings.redact:
        redactor = diagnoser.redactor(report)
        for state in states:
            learn_names(state, redactor)
        return redactor.mask_report(report)
    return report


def diagnose_for_page(job: Job, settings: Settings, errors: Sequence[RequestError] = ()) -> Page:
    """`errors` are about parts of the request that were already left out."""
    diagnoser = replace(settings.diagnoser(), redact=False)  # masked below, with the whole page
    inputs = read_inputs(job.inputs, diagnoser.rules.grammars)
    logs, states = _logs_and_states(inputs)
    replaced: list[LogFile] = []
    if states:
        machine, replaced = read_machine(states)
        diagnoser = replace(diagnoser, machine=machine)
    # Refused text returns to its box, where it can be corrected.
    texts = dict(job.unsent)
    for upload, _ in inputs.refused:
        if upload.field != "file":
            texts[upload.field] = "\n".join(filter(None, [upload.text, texts.get(upload.field)]))
    page = Page(
        rows=list_inputs(inputs.accepted, replaced, job.editor),
        skipped=job.skipped,
        texts=texts,
        errors=[*errors, *(error for _, error in inputs.refused)],
    )
    if not _has_text(logs):
        if job.requires_log and not page.errors:
            page.errors.append(_no_log_error(logs, states))
        return page
    if not job.wants_result:
        return page

    notes = [*_skipped_notes([*job.skipped, *inputs.skipped]), *_replaced_notes(replaced)]
    report = _with_notes(diagnoser.report([log.scan for log in logs]), notes)
    machine = with_pasted(diagnoser.machine, [event for log in logs for event in log.scan.events])
    question = question_for(report, machine, [log.file for log in logs])
    # A snapshot whose GPUs were replaced still gives its packages and variables.
    used_states = [state for state in states if is_snapshot(state.text) or state not in replaced]
    result = Result(
        report=report,
        view=build_log_view(report, [(log.scan, log.file.text) for log in logs]),
        question=question.key if question else None,
        state_names=[state.name for state in used_states],
    )
    if job.redact or settings.redact:
        return _mask_page(page, result, job, inputs, diagnoser)
    return replace(page, result=result)


def _logs_and_states(inputs: Inputs) -> tuple[list[ScannedFile], list[LogFile]]:
    """Return the logs in the order of their names, and the states in the order they were added."""
    logs = [entry for entry in inputs.files if not entry.is_state]
    states = [entry for entry in inputs.files if entry.is_state]
    if not _has_text(logs):  # nvidia-smi's table alone can give a finding
        tables = [state for state in states if _may_serve_as_log(state.file)]
        logs += tables[-1:]
        states = [state for state in states if state not in tables]
    logs.sort(key=lambda log: (log.file.field == "answer", natural_order(log.file.name)))
    return logs, [state.file for state in states]


def _may_serve_as_log(state: LogFile) -> bool:
    return state.field in ("log", "file") and not is_snapshot(state.text)


def _has_text(logs: Sequence[ScannedFile]) -> bool:
    return any(log.file.text.strip() for log in logs)


def _no_log_error(logs: Sequence[ScannedFile], states: Sequence[LogFile]) -> RequestError:
    if logs:
        return RequestError(EMPTY_LOG, logs[0].file.field)
    return RequestError(f"That only describes the machine. {NO_LOG}" if states else NO_LOG)


def _mask_page(page: Page, result: Result, job: Job, inputs: Inputs, diagnoser: Diagnoser) -> Page:
    """Return the page with its result, and everything else that it shows, masked."""
    names = [*(upload.name for upload in job.inputs), *(entry.file.name for entry in inputs.files)]
    redactor = diagnoser.redactor(result.report, [*names, *job.skipped])
    for entry in inputs.files:
        if entry.is_state:
            learn_names(entry.file, redactor)
    # The logs are masked before the rest, which teaches the redactor their names.
    view = mask_log_view(result.view, redactor)
    views = {log.name: masked for log, masked in zip(result.view.logs, view.logs, strict=True)}

    def masked_copy(file: LogFile) -> Upload:
        if file.name in views:
            return log_as_upload(views[file.name], file.field)
        return mask_machine_state(file, redactor)

    def mask(text: str) -> str:
        return mask_lines(text.encode(), redactor)

    rows = list_masked_inputs(page.rows, inputs.accepted, masked_copy, mask, job.keeps_originals)
    return Page(
        rows=rows,
        skipped=job.skipped if job.keeps_originals else list(map(redactor.mask_text, job.skipped)),
        texts={box: mask(text) for box, text in page.texts.items()},
        errors=[
            RequestError(mask(error.message), error.field, error.status) for error in page.errors
        ],
        result=replace(
            result,
            report=redactor.mask_report(result.report),
            view=view,
            state_names=list(map(redactor.mask_text, result.state_names)),
        ),
    )


def _skipped_notes(skipped: Sequence[str]) -> list[str]:
    return [f"Hidden or binary, and so not read: {_short_list(skipped)}."] if skipped else []


def _replaced_notes(replaced: Sequence[LogFile]) -> list[str]:
    names = _short_list([state.name for state in reversed(replaced)])
    return [f"The newer GPU state counts, in place of the one in: {names}."] if replaced else []


def _short_list(names: Sequence[str]) -> str:
    others = len(names) - MAX_NAMES_IN_NOTE
    return ", ".join(names[:MAX_NAMES_IN_NOTE]) + (f" and {others:,} more" if others > 0 else "")


def _with_notes(report: Report, notes: Sequence[str]) -> Report:
    return report.model_copy(update={"notes": [*report.notes, *notes]})
