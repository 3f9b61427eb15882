"""`logdoctor check`: diagnose saved logs."""

from __future__ import annotations

import gc
import sys
from pathlib import Path
from typing import Any

import click

from logdoctor.cli.common import (
    exit_status,
    fail_on_option,
    gpu_option,
    print_reports,
    report_options,
    write_stdout,
)
from logdoctor.errors import LogdoctorError
from logdoctor.options import Options


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("--job", is_flag=True, help="Read all the logs as one job, and make one report.")
@click.option("--slurm", metavar="JOBID", help="Read a Slurm job's state and output, and any PATH.")
@click.option("--follow", is_flag=True, help="Keep reading one job's logs as they grow.")
@click.option("--summary", is_flag=True, help="Count the endings, and the hosts that keep failing.")
@report_options
@gpu_option("what the log holds")
@fail_on_option
def check(
    paths: tuple[str, ...], job: bool, slurm: str | None, follow: bool, summary: bool, **values: Any
) -> int:
    """Diagnose saved logs. Folders are walked, and - is stdin.

    Exits 1 for an error or an unexplained failure, and 2 if a log could not be read.
    With both --job and --summary, each PATH is one job.
    """
    from logdoctor.cli.config import load_config
    from logdoctor.cli.log_groups import diagnose_groups, path_groups

    options = Options(**values)
    if not paths and slurm is None:
        raise click.UsageError("Missing argument 'PATH...'.")
    if "-" in paths and sys.stdin is None:
        raise LogdoctorError("stdin is closed")
    if summary and options.output_format not in ("text", "json"):
        raise click.UsageError("--summary needs --format text or json")
    if follow and (summary or slurm is not None):
        raise click.UsageError("--follow cannot be combined with --summary or --slurm")

    diagnoser = options.create_diagnoser(options.gpu)
    config = load_config(Path.cwd(), diagnoser.rules.ids)
    gc.freeze()  # what has been loaded is not garbage, so do not search it for any
    if follow:
        from logdoctor.cli.follow import follow_logs

        reports = [follow_logs(paths, config.apply(diagnoser, paths))]
    elif slurm is not None:
        from logdoctor.cli.slurm_groups import slurm_groups

        reports = diagnose_groups(slurm_groups(slurm, paths), diagnoser, config)
    else:
        reports = diagnose_groups(path_groups(paths, job=job, summary=summary), diagnoser, config)

    if summary:
        from logdoctor.output.summary import render_summary

        text = render_summary(reports, options.output_format)
        write_stdout(text, is_prose=options.output_format == "text")
    else:
        print_reports(reports, options)
    options.save(reports)
    return exit_status(reports, options.fail_on or config.fail_on)
