"""The ranks of a job: which there are, which stayed silent, and which file is whose.

Which package a message is about, by the paths in it and in the traceback around it.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import PurePath

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.events.index import EventIndex
from logdoctor.parsing.patterns import pattern
from logdoctor.parsing.scanner import Scan


def traceback_of(log: EventIndex, event: ev.Event) -> ev.Traceback | None:
    around = (
        each
        for each in log.all(ev.Traceback)
        if each.source == event.source
        if any(
            line - each.lines_above <= event.last_line <= line + each.lines_below
            for line in each.known_lines
        )
    )
    return next(around, None)


def package_in(event: ev.Event) -> str | None:
    """The last one that its own line names: a loader puts the file that failed after its own."""
    named = pattern("PACKAGE").findall(event.text) or pattern("MODULE_FILE").findall(event.text)
    return named[-1].partition(".")[0] if named else None


def caller_of(log: EventIndex, event: ev.Event, apart_from: Collection[str] = ()) -> str | None:
    """The innermost package in its traceback."""
    traceback = traceback_of(log, event)
    packages = (
        each.partition(".")[0] for each in reversed(traceback.packages if traceback else ())
    )
    return next((each for each in packages if each not in apart_from), None)


MOST_RANKS = 1 << 17
RANK_IN_NAME = re.compile(r"(?:rank|task|proc(?:ess)?|worker)[-_.]?(\d+)", re.IGNORECASE)
TORCHRUN_FOLDER = re.compile(r"attempt_\d+/(\d+)/")
HOST_IN_NAME = re.compile(
    r"(?:[a-z]+-)*(?:node|host|nid|gpu|cn|dgx|ip)[-_]?\d+(?:-\d+)*", re.IGNORECASE
)
NUMBER = re.compile(r"\d+")


def job_events(scans: Sequence[Scan]) -> list[ev.Event]:
    """All events, with the rank and host from the file's name where a line has none."""
    if len(scans) == 1:
        return scans[0].events
    ranks = _ranks_of_files([scan.source for scan in scans])
    events = []
    for scan in scans:
        hosts = HOST_IN_NAME.findall(_last_parts(scan.source))
        logged = next((event.host for event in scan.events if event.host), None)
        host = logged or (hosts[-1] if hosts else None)
        own = {event.rank for event in scan.events if event.rank is not None}
        # A file that names one rank throughout is that rank's, whatever it is called.
        rank = ranks.get(scan.source) if not own else min(own) if len(own) == 1 else None
        for event in scan.events:
            place = {"host": event.host or host, "rank": rank if event.rank is None else event.rank}
            events.append(event.model_copy(update=place))
    return events


def _last_parts(source: str) -> str:
    return "/".join(PurePath(source).parts[-3:])


def _ranks_of_files(sources: Sequence[str]) -> dict[str, int]:
    ranks = {}
    for source in sources:
        path = _last_parts(source)
        if found := RANK_IN_NAME.findall(path) or TORCHRUN_FOLDER.findall(path):
            ranks[source] = int(found[-1])
    if ranks or any(HOST_IN_NAME.search(_last_parts(source)) for source in sources):
        return ranks
    # Otherwise a number that counts up from 0 across the files is the rank.
    numbers = [list(map(int, NUMBER.findall(source))) for source in sources]
    for column in zip(*numbers, strict=False):
        if sorted(column) == list(range(len(sources))):
            return dict(zip(sources, column, strict=True))
    return {}


def all_ranks(case: Case) -> set[int]:
    seen = {event.rank for event in case.events if event.rank is not None}
    seen.update(*(end.ranks for end in case.all(ev.LogEnd)))
    size = max([*(event.ranks for event in case.all(ev.WorldSize)), max(seen, default=-1) + 1])
    return set(range(size)) if size <= MOST_RANKS else seen


def silent_ranks(case: Case, waiting: Sequence[ev.Event]) -> list[int]:
    """The ranks that are not among those waiting. Empty if too few spoke to tell."""
    spoke = {event.rank for event in waiting if event.rank is not None}
    silent = all_ranks(case) - spoke
    return sorted(silent) if len(silent) <= len(spoke) else []
