"""Read a job's last traceback from its output, since a report leaves out most of the frames."""

from __future__ import annotations

from logdoctor.events import Traceback
from logdoctor.input.lines import lines_before
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.tracebacks import read_traceback

MAX_BYTES = 1 << 18


class OutputTail:
    """The end of one output stream."""

    def __init__(self) -> None:
        self._data = b""

    def feed(self, data: bytes) -> None:
        self._data = (self._data + data)[-MAX_BYTES:]

    def last_traceback(self) -> Traceback | None:
        for line in lines_before(self._data, len(self._data)):
            if pattern("HEADING").search(line.text):
                return read_traceback(self._data, line.start)
        return None
