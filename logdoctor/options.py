"""How a report is made and shown, for the commands and for a live job's analysis alike.

The relay of a live job imports this, so the analysis code is only imported when it is needed.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from logdoctor.errors import LogdoctorError

if TYPE_CHECKING:
    from logdoctor.api import Diagnoser
    from logdoctor.environment.lookup import GpuSource
    from logdoctor.report import Report

WIDEST = 100
NARROWEST = 50


@dataclass(frozen=True)
class Options:
    output_format: str = "text"
    shell: str = "sh"
    report_file: str | None = None
    ignore: Sequence[str] = ()
    rules: Sequence[str] = ()
    redact: bool = False
    gpu: str | None = None
    fail_on: str | None = None
    stall: float | None = None  # seconds
    stop_on: Sequence[str] = ()

    def diagnoser(self, gpu: GpuSource) -> Diagnoser:
        from logdoctor.api import Diagnoser
        from logdoctor.engine.registry import require_cause

        diagnoser = Diagnoser.create(gpu, self.rules, _split(self.ignore), self.redact)
        for cause in self.causes_to_stop_on:
            require_cause(cause, diagnoser.rules.causes)
        return diagnoser

    @property
    def causes_to_stop_on(self) -> list[str]:
        return _split(self.stop_on)

    def render(self, reports: Sequence[Report], width: int, colour: bool) -> str:
        from logdoctor.output.formats import render
        from logdoctor.output.text import TextRenderer

        return render(reports, self.output_format, TextRenderer(self.shell, width, colour))

    def save(self, reports: Sequence[Report]) -> None:
        from logdoctor.output.formats import as_json

        if self.report_file:
            try:
                Path(self.report_file).write_text(as_json(reports), encoding="utf-8")
            except OSError as error:
                raise LogdoctorError(f"{self.report_file}: {error.strerror}") from error


def _split(lists: Sequence[str]) -> list[str]:
    return [cause for listed in lists for cause in listed.split(",")]


def appearance(stream: TextIO | None) -> tuple[int, bool]:
    """The width to wrap at, and whether to use colour."""
    if stream is None or not stream.isatty():
        return WIDEST, False
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    columns = os.get_terminal_size(stream.fileno()).columns or shutil.get_terminal_size().columns
    return max(NARROWEST, min(WIDEST, columns - 1)), colour
