"""Whether the failure at the end of a growing log is final, or may be followed by more work."""

from __future__ import annotations

from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.report import Report


def has_fatal_ending(report: Report, events: Sequence[ev.Event]) -> bool:
    """Whether it shows that a process has ended, and not only that it logged an error."""
    ending = report.ending
    if ending is None or ending.kind not in ("exception", "crash"):
        return ending is not None and ending.kind != "finished"
    later = (e for e in events if e.source != ending.source or e.last_line >= ending.line)
    return any(map(_ends_a_process, later))


def ends_at_caught_error(report: Report, events: Sequence[ev.Event]) -> bool:
    """Whether it ends at an exception that the program logged, and so may be handling."""
    ending = report.ending
    if ending is None or has_fatal_ending(report, events):
        return False
    return any(
        isinstance(event, ev.Traceback) and event.setting != "bare"
        for event in events
        if event.source == ending.source and ending.line in event.known_lines
    )


def _ends_a_process(event: ev.Event) -> bool:
    if isinstance(event, ev.Traceback):
        is_top_level = event.setting == "script" and event.handling != "retried"
        return is_top_level or event.handling == "uncaught"
    if isinstance(event, ev.FatalLine | ev.Crashed):
        return event.level not in ("I", "W", "E")
    return isinstance(event, ev.WorkerExited | ev.JobStopped)
