"""The options that say how a report is made and shown, shared by the commands and the live worker.

The process that relays a live job imports this module, and must not load pydantic, Lark or Jinja.
The methods therefore import the analysis code themselves.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

from logdoctor.errors import LogdoctorError

if TYPE_CHECKING:
    from logdoctor.api import Diagnoser
    from logdoctor.environment.lookup import GpuSource
    from logdoctor.report import Report

MIN_WIDTH, MAX_WIDTH = 50, 100
DEFAULT_COLUMNS = 80  # for a terminal that reports no size
# For logdoctor's own analysing processes, never for a job. A pydantic plugin, such as a telemetry
# client, would see every value that is parsed from a log.
NO_PYDANTIC_PLUGINS = {"PYDANTIC_DISABLE_PLUGINS": "__all__"}


class Options(NamedTuple):
    """The values of the command-line options of the same names."""

    output_format: str = "text"
    shell: str = "auto"
    report_file: str | None = None
    ignore: Sequence[str] = ()
    rules: Sequence[str] = ()
    redact: bool = False
    gpu: str | None = None
    fail_on: str | None = None
    stall: float | None = None  # seconds
    stop_on: Sequence[str] = ()
    history: bool = False
    trial_file: str | None = None  # set by `logdoctor fix`, which reads a `TrialRecord` from it

    @property
    def stop_causes(self) -> list[str]:
        return _split_commas(self.stop_on)

    @property
    def names_causes_or_files(self) -> bool:
        """True if `create_diagnoser` may reject an option."""
        names_gpu_file = self.gpu not in (None, "live", "none")
        return bool(self.rules or self.ignore or self.stop_on or names_gpu_file)

    def create_diagnoser(self, gpu: GpuSource) -> Diagnoser:
        """Load the rules. Raise `LogdoctorError` if an option names an unknown cause or file."""
        from logdoctor.api import Diagnoser
        from logdoctor.engine.registry import require_cause

        diagnoser = Diagnoser.create(gpu, self.rules, _split_commas(self.ignore), self.redact)
        for cause in self.stop_causes:
            require_cause(cause, diagnoser.rules.causes)
        return diagnoser

    def render(self, reports: Sequence[Report], width: int, colour: bool) -> str:
        from logdoctor.output.formats import render
        from logdoctor.output.text import TextRenderer

        return render(reports, self.output_format, TextRenderer(self.shell, width, colour))

    def save(self, reports: Sequence[Report]) -> None:
        """Write the `--report` file, if one was asked for."""
        from logdoctor.output.formats import as_json

        if self.report_file:
            try:
                Path(self.report_file).write_text(as_json(reports), encoding="utf-8")
            except OSError as error:
                raise LogdoctorError(f"{self.report_file}: {error.strerror}") from error


def width_and_colour(stream: TextIO | None) -> tuple[int, bool]:
    """Return the width at which to wrap text for this stream, and whether to use colour."""
    if stream is None or not stream.isatty():
        return MAX_WIDTH, False
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    columns = os.get_terminal_size(stream.fileno()).columns or DEFAULT_COLUMNS
    return max(MIN_WIDTH, min(MAX_WIDTH, columns - 1)), colour


def _split_commas(values: Sequence[str]) -> list[str]:
    return [cause for value in values for cause in value.split(",")]
