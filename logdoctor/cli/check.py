"""`logdoctor check`

`logdoctor check --slurm`
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from logdoctor.cli.common import (
    exit_status,
    fail_on_option,
    gpu_option,
    report_options,
    show,
    write,
)
from logdoctor.errors import LogdoctorError
from logdoctor.live.slurm import SOURCE, SlurmJob, find_jobs, output_files, without_other_jobs
from logdoctor.options import Options
from logdoctor.parsing.scanner import Scan
from logdoctor.sources import find_logs, scan_bytes

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from logdoctor.api import Diagnoser
    from logdoctor.cli.config import Config
    from logdoctor.parsing.matching import SiteGrammars
    from logdoctor.parsing.scanner import Scan
    from logdoctor.report import Report


def slurm_jobs(job_id: str, paths: Sequence[str]) -> Iterator[tuple[list[str], list[Scan]]]:
    """For a job, or each task of an array: its logs, and its state as one more."""
    jobs = find_jobs(job_id)
    if paths and len(jobs) > 1:
        raise LogdoctorError(f"job {job_id} is an array; with a PATH, name one task: {jobs[0].id}")
    for job in jobs:
        named = [log for path in paths for log in _logs_at(path, job)]
        logs = [log for log in output_files(job) if not any(_is_same(log, each) for each in named)]
        notes = [f"Job {job.id} is {job.state}."]
        if not logs and not named:
            notes.append("None of its output was found. Add the files or their folder as PATH.")
        yield [*logs, *named], [replace(scan_bytes(job.epilogue.encode(), SOURCE), notes=notes)]


def _logs_at(path: str, job: SlurmJob) -> list[str]:
    logs = find_logs([path])
    return logs if logs == [path] else without_other_jobs(job, logs)


def _is_same(first: str, second: str) -> bool:
    return Path(first).resolve() == Path(second).resolve()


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
    paths: tuple[str, ...], job: bool, slurm: str | None, follow: bool, summary: bool, **chosen: Any
) -> int:
    """Diagnose saved logs. Folders are walked, and - is stdin.

    Exits 1 for an error or an unexplained failure, and 2 if a log could not be read.
    With both --job and --summary, each PATH is one job.
    """
    # Looking for pydantic's plugins is slow, and none of them should see a log.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from logdoctor.cli.config import load_config
    from logdoctor.report import UNEXPLAINED

    if not paths and slurm is None:
        raise click.UsageError("Missing argument 'PATH...'.")
    if "-" in paths and sys.stdin is None:
        raise LogdoctorError("stdin is closed")
    options = Options(**chosen)
    if summary and options.output_format not in ("text", "json"):
        raise click.UsageError("--summary is only given as text or json")
    if follow and (summary or slurm is not None):
        raise click.UsageError("--follow goes with neither --summary nor --slurm")
    diagnoser = options.diagnoser(options.gpu)
    config = load_config(Path.cwd(), [*diagnoser.rules.ids, UNEXPLAINED])
    if follow:
        from logdoctor.cli import follow as growing_logs

        reports = [growing_logs.follow(paths, _configured(diagnoser, config, paths))]
    else:
        reports = _reports(_groups(paths, job, slurm, summary), diagnoser, config, job=job)
    if summary:
        from logdoctor.output.summary import render_summary

        write(
            render_summary(reports, options.output_format), is_prose=options.output_format == "text"
        )
    else:
        show(reports, options)
    options.save(reports)
    return exit_status(reports, options.fail_on or config.fail_on)


def _configured(diagnoser: Diagnoser, config: Config, paths: Sequence[str]) -> Diagnoser:
    ignores = [*map(config.ignored_in, paths)] or [config.ignore]
    return replace(diagnoser, ignore=frozenset.intersection(*ignores) | diagnoser.ignore)


def _reports(
    groups: list[tuple[list[str], list[Scan]]], diagnoser: Diagnoser, config: Config, *, job: bool
) -> list[Report]:
    from logdoctor.sources import logs_in

    scans = _scans([log for group, _ in groups for log in group], diagnoser.rules.grammars)
    reports: list[Report] = []
    for group, state in groups:
        logs = [*logs_in(next(scans) for _ in group), *state]
        jobs = [logs] if job or state else [[log] for log in logs]
        reports += map(_configured(diagnoser, config, group).report, jobs)
    next(scans, None)  # lets the progress bar and the workers finish
    return reports


def _groups(
    paths: Sequence[str], job: bool, slurm: str | None, summary: bool
) -> list[tuple[list[str], list[Scan]]]:
    """The logs that are read together, and what a scheduler says of them."""
    from logdoctor.sources import find_logs

    if slurm is not None:
        pass

        return list(slurm_jobs(slurm, paths))
    if not job:
        return [([log], []) for log in find_logs(paths)]
    return [(find_logs([path]), []) for path in paths] if summary else [(find_logs(paths), [])]


def _scans(logs: Sequence[str], site: SiteGrammars) -> Iterator[Scan]:
    from logdoctor.sources import local_executor, scan_files

    is_hidden = len(logs) < 2 or not sys.stderr.isatty()
    with (
        local_executor(logs) as executor,
        click.progressbar(
            scan_files(logs, executor, site),
            len(logs),
            label="reading",
            hidden=is_hidden,
            show_pos=True,
            file=sys.stderr,
        ) as scans,
    ):
        yield from scans
