"""Mask a whole log view, and make the masked copy of a job that a page can keep."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from logdoctor.environment.lookup import parse_saved
from logdoctor.output.log_view import LINE_BREAK, Log, LogView
from logdoctor.output.redaction.redactor import Redactor
from logdoctor.web.display import display_lines, widen_gap
from logdoctor.web.errors import FieldName
from logdoctor.web.machine_state import is_snapshot
from logdoctor.web.uploads import LogFile, Upload

# Lines that differ only in their digits are searched once, so few logs need longer.
SEARCH_TIMEOUT_S = 8.0
OMITTED_LINE = "…"
MAX_STATE_LINES_TO_LEARN = 1000  # `nvidia-smi --loop` can print very many


def mask_log_view(
    view: LogView, redactor: Redactor, timeout_s: float = SEARCH_TIMEOUT_S
) -> LogView:
    """Mask every line. A line that is not searched in time is omitted, never shown unmasked."""
    deadline = time.monotonic() + timeout_s
    searched = set()
    for lines, index in _lines_by_priority(view):
        line = lines[index]
        if line not in searched:
            if time.monotonic() > deadline:
                break
            redactor.learn(line)
            redactor.learn_wrapped(lines, index)
            searched.add(line)
    masked = {line: widen_gap(redactor.mask_text(line)) for line in searched}
    logs = [
        replace(
            log,
            name=redactor.mask_text(log.name),
            lines=[masked.get(line, OMITTED_LINE) for line in log.lines],
        )
        for log in view.logs
    ]
    omitted = sum(line not in masked for log in view.logs for line in log.lines)
    return LogView(logs, omitted)


def mask_lines(text: bytes, redactor: Redactor) -> str:
    lines = display_lines(text)
    for index, line in enumerate(lines):
        redactor.learn(line)
        redactor.learn_wrapped(lines, index)
    return "\n".join(widen_gap(redactor.mask_text(line)) for line in lines)


def learn_names(state: LogFile, redactor: Redactor) -> None:
    """Learn the names that only this file shows, such as a prompt's user or a snapshot's host."""
    for line in display_lines(state.text)[:MAX_STATE_LINES_TO_LEARN]:
        redactor.learn(line)


def log_as_upload(log: Log, field: FieldName) -> Upload:
    """Turn a log from a masked view back into a file that can be submitted again."""
    text = "".join(f"{line}\n" for line in log.lines).replace(LINE_BREAK, "\r")
    return Upload(log.name, text.encode(), field)


def mask_machine_state(state: LogFile, redactor: Redactor) -> Upload:
    if is_snapshot(state.text):  # masked field by field, so that it stays valid JSON
        snapshot = parse_saved(state.text, state.name).model_dump(mode="json")
        text = json.dumps(redactor.mask_data(snapshot))
    else:
        text = mask_lines(state.text, redactor)
    return Upload(redactor.mask_text(state.name), text.encode(), state.field)


def _lines_by_priority(view: LogView) -> Iterator[tuple[Sequence[str], int]]:
    """Yield a log's lines with an index: of those not folded, then of all from each log's end."""
    logs = sorted(view.logs, key=lambda log: not log.failed_first)
    for log in logs:
        for section in log.sections:
            if section.fold_label is None:
                yield from ((log.lines, number - 1) for number in section.lines)
    for log in logs:
        yield from ((log.lines, index) for index in reversed(range(len(log.lines))))
