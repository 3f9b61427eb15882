"""The options that the commands share."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import click

from logdoctor.errors import LogdoctorError

if TYPE_CHECKING:
    from logdoctor.diagnoser import Diagnoser
    from logdoctor.report import Report

Command = TypeVar("Command", bound=Callable[..., Any])

FORMATS = ("text", "json", "markdown", "html", "env", "github")
SHELL_NAMES = ("sh", "fish", "csh", "powershell", "python", "dotenv", "docker", "kubernetes")
WIDEST = 100
NARROWEST = 50

ignore_option = click.option(
    "--ignore", multiple=True, metavar="CAUSE", help="Leave out a cause, or `unexplained`."
)
rules_option = click.option(
    "--rules", multiple=True, metavar="DIR", help="Also load the rules in this folder."
)
python_option = click.option(
    "--python", metavar="PATH", help="The job's interpreter.  [default: python on PATH]"
)
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "never"]),
    help="Exit 1 for a finding this severe.",
)
redact_option = click.option(
    "--redact", is_flag=True, help="Mask tokens, user names, hosts and addresses."
)


def gpu_option(default: str) -> Callable[[Command], Command]:
    return click.option(
        "--gpu",
        metavar="live|none|FILE",
        help=f"GPU state. FILE is a snapshot or saved nvidia-smi output.  [default: {default}]",
    )


def report_options(command: Command) -> Command:
    options = (
        click.option(
            "--format",
            "output_format",
            type=click.Choice(FORMATS),
            default="text",
            show_default=True,
        ),
        click.option(
            "--shell", type=click.Choice(SHELL_NAMES), default="sh", help="How fixes are spelled."
        ),
        click.option(
            "--report", "report_file", metavar="FILE", help="Also write the report here, as JSON."
        ),
        ignore_option,
        rules_option,
        redact_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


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

    def diagnoser(self, gpu: Any) -> Diagnoser:
        from logdoctor.diagnoser import Diagnoser

        causes = [cause for listed in self.ignore for cause in listed.split(",")]
        return Diagnoser.create(gpu, self.rules, causes, self.redact)

    def render(self, reports: Sequence[Report], width: int, colour: bool) -> str:
        from logdoctor.rendering.formats import render
        from logdoctor.rendering.terminal import Terminal

        return render(reports, self.output_format, Terminal(self.shell, width, colour))

    def save(self, reports: Sequence[Report]) -> None:
        from logdoctor.rendering.formats import as_json

        if self.report_file:
            try:
                Path(self.report_file).write_text(as_json(reports), encoding="utf-8")
            except OSError as error:
                raise LogdoctorError(f"{self.report_file}: {error.strerror}") from error

    def show(self, reports: Sequence[Report]) -> None:
        write(self.render(reports, *appearance(sys.stdout)), is_prose=self.output_format == "text")


def appearance(stream: TextIO | None) -> tuple[int, bool]:
    """The width to wrap at, and whether to use colour."""
    if stream is None or not stream.isatty():
        return WIDEST, False
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    columns = os.get_terminal_size(stream.fileno()).columns or shutil.get_terminal_size().columns
    return max(NARROWEST, min(WIDEST, columns - 1)), colour


def write(text: str, *, is_prose: bool = True) -> None:
    """Prose follows the terminal's encoding as far as it can. Documents are always UTF-8."""
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding if is_prose else "utf-8", "replace"))
    sys.stdout.buffer.flush()


def complain(message: str) -> None:
    click.echo(f"logdoctor: {message}", err=True)


def exit_status(reports: Sequence[Report], fail_on: str) -> int:
    for error in filter(None, (report.error for report in reports)):
        complain(error)
    if any(report.error for report in reports):
        return 2
    return int(any(report.fails(fail_on) for report in reports))
