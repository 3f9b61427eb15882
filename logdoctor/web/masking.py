"""Masking every line of a log view, and the copy of the job that a masked page sends back."""

from __future__ import annotations

import itertools
import json
import time
from collections.abc import Iterator
from dataclasses import replace

from logdoctor.environment.lookup import parse_saved
from logdoctor.output.log_view import Log, LogView
from logdoctor.output.redaction.redactor import Redactor
from logdoctor.web.errors import FieldName
from logdoctor.web.log_view import LINE_BREAK, shown_lines
from logdoctor.web.machine_state import is_snapshot
from logdoctor.web.uploads import LogFile, Upload

# Seconds. Lines that differ only in digits are searched once, so few logs need more.
LONGEST_SEARCH = 8.0
LEFT_OUT = "…"


def masked_view(view: LogView, redactor: Redactor, seconds: float = LONGEST_SEARCH) -> LogView:
    """A line that there was no time to search is left out, and never shown as it is."""
    deadline = time.monotonic() + seconds
    searched = set()
    for line in _by_importance(view):
        if line not in searched:
            if time.monotonic() > deadline:
                break
            redactor.study(line)
            searched.add(line)
    masked = {line: redactor.text(line) for line in searched}
    logs = [
        replace(
            log,
            name=redactor.text(log.name),
            lines=[masked.get(line, LEFT_OUT) for line in log.lines],
        )
        for log in view.logs
    ]
    return LogView(logs, sum(line not in masked for log in view.logs for line in log.lines))


def masked_log(log: Log, field: FieldName) -> Upload:
    """`log` is of a masked view."""
    text = "".join(f"{line}\n" for line in log.lines).replace(LINE_BREAK, "\r")
    return Upload(log.name, text.encode(), field)


def masked_state(state: LogFile, redactor: Redactor) -> Upload:
    """A snapshot is masked field by field, so that it stays valid."""
    if is_snapshot(state):
        snapshot = parse_saved(state.text, state.name).model_dump(mode="json")
        text = json.dumps(redactor.data(snapshot))
    else:
        lines = shown_lines(state.text)
        for line in lines:
            redactor.study(line)
        text = "\n".join(map(redactor.text, lines))
    return Upload(redactor.text(state.name), text.encode(), state.field)


def _by_importance(view: LogView) -> Iterator[str]:
    """The open lines, and then all of them from the end."""
    logs = sorted(view.logs, key=lambda log: not log.failed_first)
    for log in logs:
        for stretch in log.stretches:
            if stretch.folded_as is None:
                yield from (log.lines[number - 1] for number in stretch.lines)
    yield from itertools.chain.from_iterable(reversed(log.lines) for log in logs)
