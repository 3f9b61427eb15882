"""The ranks of a job: which file belongs to which, and which ones printed nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePath

from logdoctor import events as ev
from logdoctor.events.index import EventIndex
from logdoctor.parsing.scanner import Scan

MAX_RANKS = 1 << 17
RANK_IN_NAME = re.compile(r"(?:rank|task|proc(?:ess)?|worker)[-_.]?(\d+)", re.IGNORECASE)
TORCHRUN_FOLDER = re.compile(r"attempt_\d+/(\d+)/")
HOST_IN_NAME = re.compile(
    r"(?:[a-z]+-)*(?:node|host|nid|gpu|cn|dgx|ip)[-_]?\d+(?:-\d+)*", re.IGNORECASE
)
NUMBER = re.compile(r"\d+")


def job_events(scans: Sequence[Scan]) -> list[ev.Event]:
    """Return the events of all files. A line without a rank or a host gets those of its file."""
    if len(scans) == 1:
        return scans[0].events
    ranks = _ranks_of_files([scan.source for scan in scans])
    events = []
    for scan in scans:
        hosts = HOST_IN_NAME.findall(_path_tail(scan.source))
        logged = next((event.host for event in scan.events if event.host), None)
        host = logged or (hosts[-1] if hosts else None)
        own = {event.rank for event in scan.events if event.rank is not None}
        rank = ranks.get(scan.source)
        if own:  # the ranks in a file's lines override the one in its name
            rank = min(own) if len(own) == 1 else None
        for event in scan.events:
            place = {"host": event.host or host, "rank": rank if event.rank is None else event.rank}
            events.append(event.model_copy(update=place))
    return events


def silent_ranks(log: EventIndex, waiting: Sequence[ev.Event]) -> list[int]:
    """Return the ranks that logged no wait for a peer. Return [] if those are the majority."""
    waiting_ranks = {event.rank for event in waiting if event.rank is not None}
    silent = _all_ranks(log) - waiting_ranks
    return sorted(silent) if len(silent) <= len(waiting_ranks) else []


def _path_tail(source: str) -> str:
    return "/".join(PurePath(source).parts[-3:])


def _ranks_of_files(sources: Sequence[str]) -> dict[str, int]:
    ranks = {}
    for source in sources:
        path = _path_tail(source)
        if found := RANK_IN_NAME.findall(path) or TORCHRUN_FOLDER.findall(path):
            ranks[source] = int(found[-1])
    if ranks or any(HOST_IN_NAME.search(_path_tail(source)) for source in sources):
        return ranks
    # Otherwise a number that counts up from 0 across the files is the rank.
    numbers = [list(map(int, NUMBER.findall(source))) for source in sources]
    for column in zip(*numbers, strict=False):
        if sorted(column) == list(range(len(sources))):
            return dict(zip(sources, column, strict=True))
    return {}


def _all_ranks(log: EventIndex) -> set[int]:
    seen = {event.rank for event in log.events if event.rank is not None}
    seen.update(*(end.ranks for end in log.all(ev.LogEnd)))
    size = max([*(event.ranks for event in log.all(ev.WorldSize)), max(seen, default=-1) + 1])
    return set(range(size)) if size <= MAX_RANKS else seen
