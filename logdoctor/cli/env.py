"""`logdoctor env` and `logdoctor snapshot`"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import click

from logdoctor.cli.common import (
    complain,
    exit_status,
    fail_on_option,
    gpu_option,
    python_option,
    redact_option,
    report_options,
    show,
    write,
)
from logdoctor.errors import LogdoctorError
from logdoctor.options import Options

if TYPE_CHECKING:
    from logdoctor.environment.model import Machine

TEST_SECONDS = 120  # a first import from a network's disk can take a minute
LONGEST_TEST = 86_400
FORMATS_WITHOUT_STORY = ("env", "github")


@click.command()
@python_option
@click.option("--test", is_flag=True, help="Also run a small operation in each framework.")
@click.option(
    "--test-timeout",
    type=click.FloatRange(0, LONGEST_TEST, min_open=True),
    default=TEST_SECONDS,
    metavar="SECONDS",
    help=f"Stop a framework's test after this long.  [default: {TEST_SECONDS}]",
)
@report_options
@gpu_option("live")
@fail_on_option
def env(python: str | None, test: bool, test_timeout: float, **chosen: Any) -> int:
    """Check variables, packages and GPUs before a run."""
    from logdoctor.environment.lookup import default_python

    options = Options(**chosen)
    if test and options.gpu not in (None, "live", "none"):
        raise LogdoctorError("--test runs on this machine, so --gpu must be live or none")
    diagnoser = options.diagnoser(_inspect(python, options.gpu or "live"))
    if test:
        from logdoctor.device_test.report import report_with_tests

        reports = [report_with_tests(diagnoser, python or default_python(), test_timeout)]
    else:
        reports = [diagnoser.report([])]
    show(reports, options)
    for sentence in reports[0].story if options.output_format in FORMATS_WITHOUT_STORY else ():
        complain(sentence)
    options.save(reports)
    return exit_status(reports, options.fail_on or "error")


@click.command()
@python_option
@redact_option
def snapshot(python: str | None, redact: bool) -> int:
    """Print this machine's state as JSON.

    It is for --gpu FILE and the web form, and holds only known variables. Unknown packages are
    left out if they came from a folder or URL, and always with --redact.
    """
    from logdoctor.environment.lookup import default_python
    from logdoctor.environment.packages import without_private_packages
    from logdoctor.output.redaction.redactor import Redactor

    python = python or default_python()
    machine = without_private_packages(_inspect(python, "live"), python, os.environ, redact=redact)
    if redact:
        redactor = Redactor(machine.model_dump(mode="json"), [machine.host])
        machine = machine.model_validate(redactor.data(machine.model_dump(mode="json")))
    write(machine.model_dump_json(indent=2) + "\n", is_prose=False)
    return 0


def _inspect(python: str | None, gpu: str) -> Machine:
    """Reading every package's requirements is too slow for `run`, so only these commands do."""
    from logdoctor.environment.lookup import default_python, this_machine
    from logdoctor.environment.packages import find_conflicts

    machine = this_machine(python, gpu)
    if machine.origin == "snapshot":
        return machine
    conflicts = find_conflicts(python or default_python(), os.environ)
    return machine.model_copy(update={"conflicts": conflicts})
