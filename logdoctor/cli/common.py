"""The options and output helpers that the commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from logdoctor.errors import LogdoctorError
from logdoctor.options import Options, width_and_colour

if TYPE_CHECKING:
    from logdoctor.report import Report

FORMATS = ("text", "json", "markdown", "html", "env", "github")
SHELL_NAMES = (
    *("auto", "sh", "fish", "csh", "powershell", "cmd", "python", "notebook", "dotenv"),
    *("docker", "dockerfile", "compose", "apptainer", "kubernetes"),
)
FAIL_ON = ("error", "warning", "never")

Command = TypeVar("Command", bound=Callable[..., Any])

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
    type=click.Choice(FAIL_ON),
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
    """Add the options of every command that prints a report."""
    options = (
        click.option(
            "--format",
            "output_format",
            type=click.Choice(FORMATS),
            default="text",
            show_default=True,
        ),
        click.option(
            "--shell",
            type=click.Choice(SHELL_NAMES),
            default="auto",
            help="The syntax of fixes.  [default: auto, for where the job runs]",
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


def print_reports(reports: Sequence[Report], options: Options) -> None:
    text = options.render(reports, *width_and_colour(sys.stdout))
    write_stdout(text, is_prose=options.output_format == "text")


def write_stdout(text: str, *, is_prose: bool = True) -> None:
    """Write prose in the terminal's encoding, and anything else, such as JSON, in UTF-8."""
    if sys.stdout is None:
        raise LogdoctorError("stdout is closed")
    encoding = sys.stdout.encoding if is_prose else "utf-8"
    sys.stdout.buffer.write(text.encode(encoding, "replace"))
    sys.stdout.buffer.flush()


def print_error(message: str) -> None:
    click.echo(f"logdoctor: {message}", err=True)


def exit_status(reports: Sequence[Report], fail_on: str) -> int:
    """Return 2 if a report has an error, which is printed, 1 if a report fails, and else 0."""
    errors = [report.error for report in reports if report.error]
    for error in errors:
        print_error(error)
    if errors:
        return 2
    return 1 if any(report.fails(fail_on) for report in reports) else 0
