"""A job's logs as a page shows them: every line, with what matters marked and the rest folded."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from logdoctor.phrases import shortened
from logdoctor.report import Line

CONTEXT_LINES = 2
LONGEST_CONTEXT = 1000  # characters: a screenful on a phone. The log view has the rest
# A browser lays out only the folds that are open, so a long one is opened a page at a time.
LINES_PER_PAGE = 1000
MOST_PAGES = 500


class Mark(NamedTuple):
    kind: str  # a severity, `unexplained`, `ending`, or `other` for another run's or rank's ending
    label: str


class Stretch(NamedTuple):
    lines: range  # counting from 1
    folded_as: str | None = None

    @property
    def pages(self) -> list[range]:
        step = max(LINES_PER_PAGE, len(self.lines) // MOST_PAGES)
        return [self.lines[start : start + step] for start in range(0, len(self.lines), step)]


@dataclass(frozen=True)
class Log:
    position: int
    name: str
    lines: list[str]
    stretches: list[Stretch]
    marks: dict[int, list[Mark]]
    runs: dict[int, str]  # a heading for the first line of each, if there are several
    rank: int | None
    ending: str
    failed_first: bool

    def anchor(self, number: int) -> str:
        return f"L{self.position + 1}-{number}"

    def text(self, numbers: range) -> str:
        return "\n".join(self.lines[numbers.start - 1 : numbers.stop - 1])


@dataclass(frozen=True)
class LogView:
    logs: list[Log]
    unmasked_lines: int = 0  # left out, because masking them would have taken too long

    def log_with(self, line: Line) -> Log | None:
        """By its mark too, since masking can give two files one name."""
        named = (log for log in self.logs if log.name == line.source)
        return next((log for log in named if line.line in log.marks), None)

    def around(self, line: Line) -> dict[int, str]:
        log = self.log_with(line)
        lines = log.lines if log else []
        near = range(max(1, line.line - CONTEXT_LINES), line.line + CONTEXT_LINES + 1)
        return {n: shortened(lines[n - 1], LONGEST_CONTEXT) for n in near if n <= len(lines)}
