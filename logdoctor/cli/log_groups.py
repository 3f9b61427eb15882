"""Group the logs that `check` is given into jobs, and diagnose each group."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from logdoctor.api import Diagnoser
from logdoctor.cli.config import Config
from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan
from logdoctor.report import Report
from logdoctor.sources import find_logs, local_executor, logs_in, scan_files


class LogGroup(NamedTuple):
    """Files that are read together."""

    paths: list[str]
    is_one_job: bool  # if not, each log in an archive gets a report of its own
    scheduler_state: Scan | None = None


def path_groups(paths: Sequence[str], *, job: bool, summary: bool) -> list[LogGroup]:
    """Return a group for each file, or with `job` one for all. With both flags, one per path."""
    if not job:
        return [LogGroup([log], is_one_job=False) for log in find_logs(paths)]
    if summary:
        return [LogGroup(find_logs([path]), is_one_job=True) for path in paths]
    return [LogGroup(find_logs(paths), is_one_job=True)]


def diagnose_groups(groups: list[LogGroup], diagnoser: Diagnoser, config: Config) -> list[Report]:
    all_paths = [path for group in groups for path in group.paths]
    scans = _scan_with_progress_bar(all_paths, diagnoser.rules.grammars)
    reports: list[Report] = []
    for group in groups:
        logs = logs_in(next(scans) for _ in group.paths)
        if group.scheduler_state:
            logs.append(group.scheduler_state)
        configured = config.apply(diagnoser, group.paths)
        if group.is_one_job:
            reports.append(configured.report(logs))
        else:
            reports += [configured.report([log]) for log in logs]
    next(scans, None)  # lets the progress bar and the workers finish
    return reports


def _scan_with_progress_bar(paths: Sequence[str], grammars: SiteGrammars) -> Iterator[Scan]:
    with (
        local_executor(paths) as executor,
        click.progressbar(
            scan_files(paths, executor, grammars),
            len(paths),
            label="reading",
            hidden=len(paths) < 2 or not sys.stderr.isatty(),
            show_pos=True,
            file=sys.stderr,
        ) as scans,
    ):
        yield from scans
