"""What the commands share: their options, and their ways of writing and ending.

The values that options take.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from logdoctor.errors import LogdoctorError
from logdoctor.options import Options, appearance

if TYPE_CHECKING:
    from logdoctor.report import Report

FORMATS = ("text", "json", "markdown", "html", "env", "github")
SHELL_NAMES = ("sh", "fish", "csh", "powershell", "python", "dotenv", "docker", "kubernetes")
FAIL_ON = ("error", "warning", "never")
SECONDS_IN = {"s": 1, "m": 60, "h": 3600}


def seconds_in(duration: str) -> float | None:
    """Such as `90s`, `10m` or `1.5h`. A bare number is seconds."""
    unit = duration[-1:] if duration[-1:] in SECONDS_IN else ""
    number = duration.removesuffix(unit)
    if not (number.isascii() and number.replace(".", "", 1).isdigit()):
        return None
    return float(number) * SECONDS_IN.get(unit, 1) or None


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


def show(reports: Sequence[Report], options: Options) -> None:
    text = options.render(reports, *appearance(sys.stdout))
    write(text, is_prose=options.output_format == "text")


def write(text: str, *, is_prose: bool = True) -> None:
    """Prose follows the terminal's encoding as far as it can. Documents are always UTF-8."""
    if sys.stdout is None:
        raise LogdoctorError("stdout is closed")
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
