"""`logdoctor fix`: try changes until a failing job works, and offer to apply the one that did."""

from __future__ import annotations

import os
from typing import Any

import click

from logdoctor.cli.common import ignore_option, rules_option
from logdoctor.cli.run import history_option, parse_duration
from logdoctor.errors import LogdoctorError
from logdoctor.options import Options


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, metavar="-- COMMAND...")
@click.option("-y", "--yes", is_flag=True, help="Try edits, and apply the cure, without asking.")
@click.option("--undo", is_flag=True, help="Revert the last cure that was applied in this folder.")
@click.option(
    "--max-trials",
    type=click.IntRange(min=1),
    default=30,
    show_default=True,
    metavar="N",
    help="Run the job again at most N times.",
)
@click.option(
    "--max-time",
    default="1h",
    show_default=True,
    metavar="DURATION",
    callback=parse_duration,
    help="The time for all trials together.",
)
@click.option(
    "--report", "report_file", metavar="FILE", help="Write the report and the cure here, as JSON."
)
@history_option
@ignore_option
@rules_option
def fix(
    command: tuple[str, ...], yes: bool, undo: bool, max_trials: int, max_time: float, **values: Any
) -> int:
    """Run a job, and if it fails, try fixes until one works.

    Each trial runs the job again. Packages are tried in a throwaway environment, and nothing is
    applied until you agree. Exits 0 only if the job passes as it is, or a cure was seen to work.
    """
    if os.name != "posix":
        raise LogdoctorError("`fix` needs Linux or macOS; on Windows, use WSL")
    if undo == bool(command):
        raise click.UsageError("give either a command after --, or --undo")
    from logdoctor.repair.console import Console  # cannot be imported on Windows

    console = Console(agrees=yes)
    if undo:
        from logdoctor.repair.undo import undo as undo_last_cure

        return undo_last_cure(console)
    import shutil

    from logdoctor.data.variables import is_one_rank_of_many
    from logdoctor.repair.launchers import reason_to_refuse
    from logdoctor.repair.session import Session

    if is_one_rank_of_many(os.environ):
        raise LogdoctorError("`fix` does not run as one rank of many; put it before the launcher")
    if reason := reason_to_refuse(command):
        raise LogdoctorError(reason)
    if shutil.which(command[0]) is None:
        name, is_assignment, _value = command[0].partition("=")  # the value may be a secret
        hint = " (to set a variable, begin the command with `env`)" if is_assignment else ""
        raise LogdoctorError(f"{name}: command not found{hint}")
    options = Options(**values)
    if options.names_causes_or_files:
        options.create_diagnoser(None)  # raises for an unknown cause or folder
    return Session(command, options, console, max_trials, max_time).run()
