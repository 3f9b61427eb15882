"""Telling causes from their consequences, and putting the root cause first.

Holding the findings against the ending. An error is what ended the run, or lost it its GPU.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import GRADES, Verdict
from logdoctor.data import causes
from logdoctor.engine.rule import Rule
from logdoctor.events import Event
from logdoctor.events.values import possible_times
from logdoctor.report import SEVERITIES, Severity
from logdoctor.runs.exits import Exit, Lines

NOTES = ("preallocated-pool", "harmless")


@dataclass(eq=False)
class RankedVerdict:
    rule: Rule
    verdict: Verdict
    severity: Severity
    was_outlived: bool = False
    consequences: list[RankedVerdict] = field(default_factory=list)

    @property
    def cause(self) -> str:
        return self.rule.cause

    @property
    def events(self) -> list[Event]:
        """All that it accounts for."""
        own = [*self.verdict.evidence, *self.verdict.accounts_for]
        return own + [event for each in self.consequences for event in each.events]

    @property
    def first_line(self) -> float:
        return min((event.line for event in self.verdict.evidence), default=float("inf"))

    def absorb(self, other: RankedVerdict) -> None:
        self.consequences += [other, *other.consequences]
        other.consequences = []
        self.severity = min(self.severity, other.severity, key=SEVERITIES.index)

    def demote(self) -> None:
        self.severity = max(self.severity, "warning", key=SEVERITIES.index)


def ranked(case: Case, rule: Rule, verdict: Verdict) -> RankedVerdict:
    """An error that the job outlived is a warning, unless it left the job on the CPU."""
    each = RankedVerdict(rule, verdict, verdict.severity)
    is_past = bool(verdict.evidence) and all(map(case.story.outlived, verdict.evidence))
    if is_past and not leaves_job_on_cpu(case, each):
        each.was_outlived = True
        each.demote()
    return each


def leaves_job_on_cpu(case: Case, each: RankedVerdict) -> bool:
    return case.lost_gpu and each.cause in causes.CPU_FALLBACK_CAUSES


def folded(case: Case, found: Sequence[RankedVerdict]) -> list[RankedVerdict]:
    """Those that are not another's consequence."""
    kept = in_order(case, found)
    for folds in (_is_explained_by, _is_outranked_by):
        for cause in list(kept):
            for other in list(kept):
                is_pair = cause in kept and other is not cause
                if is_pair and _may_fold(case, other, cause) and folds(other, cause):
                    cause.absorb(other)
                    kept.remove(other)
        kept = in_order(case, kept)
    return kept


def in_order(case: Case, found: Sequence[RankedVerdict]) -> list[RankedVerdict]:
    has_many_sources = len({event.source for event in case.events}) > 1

    def order(each: RankedVerdict) -> tuple[object, ...]:
        evidence = each.verdict.evidence
        times = [t for e in evidence[:1] if has_many_sources for t in possible_times(e.stamp)]
        return (
            NOTES.index(each.cause) if each.cause in NOTES else -1,
            SEVERITIES.index(each.severity),
            each.was_outlived,
            GRADES.index(each.verdict.grade),
            min(times, default=float("inf")),
            each.first_line,
            not (each.rule.is_custom or each.rule.issue),
            [-number for number in each.verdict.specificity],
            not each.rule.is_custom,
        )

    return sorted(found, key=order)


def _may_fold(case: Case, other: RankedVerdict, cause: RankedVerdict) -> bool:
    """Nothing follows from what the job got over, and running on the CPU only costs time."""
    if cause.was_outlived:
        return other.was_outlived or other.severity != "error"
    ran_on = bool(cause.verdict.evidence) and all(map(case.story.outlived, cause.verdict.evidence))
    if ran_on and other.severity == "error":
        return other.cause == "time-limit" or leaves_job_on_cpu(case, other)
    if other.cause in causes.EXTERNAL_STOPS:
        return _led_to_stop(case, cause, other)
    return not (cause.cause in causes.EXTERNAL_STOPS and _led_to_stop(case, other, cause))


def _led_to_stop(case: Case, cause: RankedVerdict, stop: RankedVerdict) -> bool:
    if not case.story.was_stopped:
        return True  # the job had failed, and was lingering
    is_slow = leaves_job_on_cpu(case, cause) or cause.cause == "collective-timeout"
    return stop.cause == "time-limit" and (
        is_slow or (cause.verdict.grade == "specific" and cause.cause in causes.HANG_CAUSES)
    )


def _is_explained_by(other: RankedVerdict, cause: RankedVerdict) -> bool:
    is_sure = cause.verdict.grade == "specific" and cause.rule.issue is None
    always = causes.LEADS_TO.get(cause.cause, ()) if is_sure else ()
    led_to_stop = other.cause in causes.EXTERNAL_STOPS and cause.severity == "error"
    is_declared = not {other.cause, other.rule.issue}.isdisjoint(cause.verdict.explains)
    return led_to_stop or other.cause in always or is_declared or _is_duplicate(other, cause)


def _is_duplicate(other: RankedVerdict, cause: RankedVerdict) -> bool:
    """Whether a more specific known issue gives the same cause for the same lines."""
    are_issues = bool(other.rule.issue and cause.rule.issue) and other.cause == cause.cause
    is_less_specific = other.verdict.specificity <= cause.verdict.specificity
    return (
        are_issues and is_less_specific and _lines(other.verdict.evidence) <= _lines(cause.events)
    )


def _lines(events: Sequence[Event]) -> set[tuple[str, int]]:
    return {(event.source, event.line) for event in events}


def _is_outranked_by(other: RankedVerdict, cause: RankedVerdict) -> bool:
    if other.verdict.grade == "specific" or other.severity == "info":
        return False
    if GRADES.index(cause.verdict.grade) > GRADES.index(other.verdict.grade):
        return False
    if (
        cause.rule.issue
        and other.verdict.grade == "generic"
        and other.cause not in causes.FOLLOW_ANY_FAILURE
    ):
        return False  # a known issue must declare that it supersedes a rule that names a cause
    claimed, own = _lines(cause.events), _lines(other.verdict.evidence)
    if own and claimed >= own and cause.cause not in NOTES:
        other.severity = cause.severity  # the better verdict knows what these lines mean
        return True
    is_unlisted = cause.rule.is_custom or other.rule.is_custom
    is_plausible = is_unlisted or causes.may_follow(other.cause, cause.cause)
    return cause.severity == "error" and is_plausible and not other.was_outlived


class Reckoning(NamedTuple):
    causes: list[RankedVerdict]
    unexplained: list[Exit]
    fallout: list[RankedVerdict]  # of the first unexplained failure
    caught: list[Exit]  # exceptions that the run outlived, and that no finding tells of


def reckon(case: Case, found: Sequence[RankedVerdict]) -> Reckoning:
    story = case.story
    found = [each for each in found if not _came_of_stopping(case, each)]
    bugs = _ordinary_failures(case, found)
    fallout = [
        each for each in found if bugs and _is_sequel(each) and not _has_own_crash(case, each)
    ]
    found = [each for each in found if each not in fallout]
    kept = folded(case, found)
    for each in kept:
        if each.severity == "error" and not _may_be_error(case, each, bugs):
            each.demote()
    kept = in_order(case, kept)
    ended_it = [each for each in kept if each.severity == "error" and not _ran_on(case, each)]
    if story.has_failed and story.ending and not (bugs or ended_it or case.watch.stopped_for):
        is_told = _is_claimed(story.ending, Lines(e for each in kept for e in each.events))
        bugs = [] if is_told and any(each.severity == "error" for each in kept) else [story.ending]
    told = Lines(event for each in kept for event in each.events)
    caught = [each for each in story.caught if not _is_claimed(each, told)]
    return Reckoning(kept, bugs, fallout, caught)


def _is_claimed(closing: Exit, claimed: Lines) -> bool:
    return bool(claimed.within(closing.event, closing.lines))


def _ran_on(case: Case, each: RankedVerdict) -> bool:
    """Whether the framework only fell back to the CPU, which ends nothing."""
    fell_back = case.has(ev.CpuFallback) or all(map(case.story.outlived, each.verdict.evidence))
    has_stop = any(other.cause in causes.EXTERNAL_STOPS for other in each.consequences)
    return leaves_job_on_cpu(case, each) and fell_back and not has_stop


def _came_of_stopping(case: Case, each: RankedVerdict) -> bool:
    """Ctrl-C and a cancellation break pipes, connections and compilers."""
    is_calm = case.story.was_stopped and not case.story.has_failed
    is_vague = each.verdict.grade != "specific" and each.cause != "collective-timeout"
    return is_calm and is_vague and not (each.was_outlived or leaves_job_on_cpu(case, each))


def _ordinary_failures(case: Case, found: Sequence[RankedVerdict]) -> list[Exit]:
    """The processes' own failures that no rule knows."""
    alarms = [each for each in found if each.severity != "info"]
    claimed = Lines(event for each in alarms for event in each.events)
    errors = [each for each in alarms if each.severity == "error" and not _is_sequel(each)]
    known = Lines(event for event in case.events if errors and event.is_problem)
    ended = [each for each in errors if not _ran_on(case, each)]
    return [
        each
        for each in case.story.failures
        if _has_own_words(each) and not (_is_claimed(each, claimed) or _is_claimed(each, known))
        if not (ended and (each.kind == "crash" or not isinstance(each.event, ev.Traceback)))
    ]


def _has_own_words(closing: Exit) -> bool:
    return closing.role in ("own", "weak") and not isinstance(closing.event, ev.TracebackStarted)


def _is_sequel(each: RankedVerdict) -> bool:
    is_vague = each.verdict.grade != "specific" and not each.was_outlived
    return is_vague and each.cause in causes.FOLLOW_ANY_FAILURE


def _has_own_crash(case: Case, each: RankedVerdict) -> bool:
    """Whether it tells of a fault on another rank than the exception's, which that cannot cause."""
    ending, rank = case.story.ending, each.verdict.rank
    is_apart = ending is not None and None not in (rank, ending.rank) and rank != ending.rank
    return each.cause == "native-crash" and is_apart


def _may_be_error(case: Case, each: RankedVerdict, bugs: list[Exit]) -> bool:
    story = case.story
    if story.ending is None or each.cause in (case.watch.stopped_for, "stalled"):
        return True
    if not story.has_failed:
        return story.ending.kind == "finished" and leaves_job_on_cpu(case, each)
    own = Lines(each.events)
    if any(_is_claimed(closing, own) for closing in story.exits if _ended_a_process(closing)):
        return True
    if story.was_stopped:
        return leaves_job_on_cpu(case, each) or each.cause in causes.FATAL_CAUSES
    if not bugs or each.cause in causes.FATAL_CAUSES:
        return True
    if isinstance(bugs[0].event, ev.Traceback) and bugs[0].event.is_about_gpu:
        return True
    # On other ranks than the bug's, it is a failure of its own.
    ranks = {event.rank for event in each.verdict.evidence}
    return bugs[0].rank is not None and ranks.isdisjoint((None, bugs[0].rank)) and bool(ranks)


def _ended_a_process(closing: Exit) -> bool:
    is_logged = closing.role == "weak" and closing.setting == "inner"
    return closing.role != "finish" and not is_logged
