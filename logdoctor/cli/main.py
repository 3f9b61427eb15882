"""The `logdoctor` command, and its one error boundary."""

from __future__ import annotations

import contextlib
import gc
import os
import shlex
import stat
import sys
from typing import Any

import click

from logdoctor import __version__
from logdoctor.cli.check import check
from logdoctor.cli.common import complain, fail_on_option, gpu_option, report_options
from logdoctor.cli.env import env, snapshot
from logdoctor.cli.explain import explain
from logdoctor.cli.isolation import exit_with
from logdoctor.cli.run import run
from logdoctor.cli.serve import serve
from logdoctor.cli.test_rules import test_rules
from logdoctor.errors import LogdoctorError
from logdoctor.options import Options


class Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        if word not in self.commands and (os.access(word, os.F_OK) or set(word) & set("./\\")):
            command = shlex.join(["logdoctor", "check", *sys.argv[1:]])
            raise LogdoctorError(f"to diagnose a file, type: {command}")
        return super().resolve_command(ctx, args)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    commands=[check, run, env, snapshot, explain, test_rules, serve],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("-q", "--quiet", is_flag=True, help="Do not copy the log to stdout.")
@report_options
@gpu_option("live, if the job runs here")
@fail_on_option
@click.version_option(__version__, prog_name="logdoctor")
@click.pass_context
def cli(context: click.Context, /, quiet: bool, **options: Any) -> int | None:
    """Say why a GPU job failed, and what to set.

    \b
      python train.py 2>&1 | logdoctor    copy the log through, and report at its end
      logdoctor run -- python train.py    the same, knowing the job's variables and exit status
      logdoctor check train.log           diagnose a saved log
    """
    if command := context.invoked_subcommand:
        if quiet or not Options(**options) == Options():
            raise click.UsageError(f"options go after the command: logdoctor {command} [OPTIONS]")
        return None
    if sys.stdin is None or sys.stdin.isatty():
        click.echo(context.get_help(), err=True)
        return 2
    from logdoctor.live.pipe import watch_pipe

    return watch_pipe(Options(**options), copy=not quiet)


def main() -> None:
    try:
        status = cli(prog_name="logdoctor", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        _spare_the_job(sys.argv[1:])
        status = 2
    except click.Abort:
        status = 130
    except (LogdoctorError, OSError) as error:
        complain(" ".join(str(error).split()))
        _spare_the_job(sys.argv[1:])
        status = 2
    gc.freeze()  # spares a last collection of all that is about to be freed anyway
    exit_with(status)


def _spare_the_job(arguments: list[str]) -> None:
    """After a mistake in the command line, a job that is piped in still runs to its end."""
    from logdoctor.live.pipe import outlast_writer, stdin_writers

    with contextlib.suppress(OSError):
        if not stat.S_ISFIFO(os.fstat(0).st_mode) and not stat.S_ISSOCK(os.fstat(0).st_mode):
            return
        if command := next((word for word in arguments if word in cli.commands), None):
            if command == "check" and "-" in arguments:
                outlast_writer(copy=False)
        # A script's stdin may be a pipe that nobody ever closes.
        elif any(word.startswith("-") for word in arguments) or stdin_writers():
            outlast_writer(copy=not {"-q", "--quiet"} & set(arguments))
