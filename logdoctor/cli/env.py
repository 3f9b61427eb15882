"""`logdoctor env` and `logdoctor snapshot`: inspect this machine before a run."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import click

from logdoctor.cli.common import (
    exit_status,
    fail_on_option,
    gpu_option,
    print_error,
    print_reports,
    python_option,
    redact_option,
    report_options,
    write_stdout,
)
from logdoctor.errors import LogdoctorError
from logdoctor.options import Options

if TYPE_CHECKING:
    from logdoctor.environment.model import Machine

DEFAULT_TEST_TIMEOUT_S = 120  # a first import from a network file system can take a minute
MAX_TEST_TIMEOUT_S = 86_400
FORMATS_WITHOUT_STORY = ("env", "github")


@click.command()
@python_option
@click.option("--test", is_flag=True, help="Also run a small operation in each framework.")
@click.option(
    "--test-timeout",
    type=click.FloatRange(0, MAX_TEST_TIMEOUT_S, min_open=True),
    default=DEFAULT_TEST_TIMEOUT_S,
    metavar="SECONDS",
    help=f"Stop a framework's test after this long.  [default: {DEFAULT_TEST_TIMEOUT_S}]",
)
@report_options
@gpu_option("live")
@fail_on_option
def env(python: str | None, test: bool, test_timeout: float, **values: Any) -> int:
    """Check variables, packages and GPUs before a run."""
    from logdoctor.environment.lookup import default_python

    options = Options(**values)
    if test and options.gpu not in (None, "live", "none"):
        raise LogdoctorError("--test runs on this machine, so --gpu must be live or none")
    diagnoser = options.create_diagnoser(_inspect_machine(python, options.gpu or "live"))
    if test:
        from logdoctor.device_test.report import report_with_tests

        reports = [report_with_tests(diagnoser, python or default_python(), test_timeout)]
    else:
        reports = [diagnoser.report([])]
    print_reports(reports, options)
    if options.output_format in FORMATS_WITHOUT_STORY:
        for sentence in reports[0].story:
            print_error(sentence)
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
    from logdoctor.output.redaction.variables import mask_variables

    python = python or default_python()
    machine = without_private_packages(
        _inspect_machine(python, "live"), python, os.environ, redact=redact
    )
    machine = machine.model_copy(update={"env": mask_variables(machine.env)})
    if redact:
        redactor = Redactor(machine.model_dump(mode="json"), [machine.host])
        machine = machine.model_validate(redactor.mask_data(machine.model_dump(mode="json")))
    write_stdout(machine.model_dump_json(indent=2) + "\n", is_prose=False)
    return 0


def _inspect_machine(python: str | None, gpu: str) -> Machine:
    """Return the machine's state with its package conflicts, which are too slow for `run`."""
    from logdoctor.environment.lookup import default_python, this_machine
    from logdoctor.environment.packages import find_conflicts

    machine = this_machine(python, gpu)
    if machine.origin == "snapshot":
        return machine
    conflicts = find_conflicts(python or default_python(), os.environ)
    return machine.model_copy(update={"conflicts": conflicts})
