"""`logdoctor run`"""

from __future__ import annotations

import os
from typing import Any

import click

from logdoctor.cli.common import fail_on_option, gpu_option, report_options, seconds_in
from logdoctor.errors import LogdoctorError
from logdoctor.options import Options


def _duration(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is not None and seconds_in(text) is None:
        raise click.BadParameter(f"{text!r} is no duration, such as 90s, 10m or 2h.")
    return seconds_in(text or "")


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--retry",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Run a failed job again, at most N times, if the first fix is a safe change of variables.",
)
@click.option(
    "--stall",
    metavar="DURATION",
    callback=_duration,
    help="Report a job that prints nothing and uses no CPU or GPU for so long, such as 10m.",
)
@click.option(
    "--stop-on",
    multiple=True,
    metavar="CAUSE",
    help="End the job when this is found, such as stalled or cpu-fallback.",
)
@click.option(
    "--probe/--no-probe",
    default=None,
    help="See inside the job's Python processes.  [default: if COMMAND is Python]",
)
@report_options
@gpu_option("live")
@fail_on_option
def run(command: tuple[str, ...], retry: int, probe: bool | None, **chosen: Any) -> int:
    """Run a job and watch it. Reports on stderr, and exits with the job's status."""
    if os.name != "posix":
        raise LogdoctorError("`run` needs Linux or macOS; pipe the job into logdoctor, or use WSL")
    from logdoctor.live.relay import try_options
    from logdoctor.live.run import Supervisor
    from logdoctor.live.start import Starter

    options = Options(**chosen)
    if "stalled" in options.causes_to_stop_on and not options.stall:
        raise click.UsageError("--stop-on stalled needs --stall DURATION")
    try_options(options)
    starter = Starter(list(command), probe=probe, wants_stacks=bool(options.stall), retries=retry)
    return Supervisor(starter, options).see_through(starter.start())
