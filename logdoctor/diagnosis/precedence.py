"""Telling causes from their consequences, and putting the root cause first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.rule import Rule
from logdoctor.diagnosis.verdict import GRADES, Verdict
from logdoctor.events import Event
from logdoctor.events.times import possible_times
from logdoctor.knowledge import causes
from logdoctor.report import SEVERITIES, Severity

NOTES = ("preallocated-pool", "harmless")


@dataclass(eq=False)
class Ranked:
    rule: Rule
    verdict: Verdict
    severity: Severity
    was_outlived: bool = False
    consequences: list[Ranked] = field(default_factory=list)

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

    def absorb(self, other: Ranked) -> None:
        self.consequences += [other, *other.consequences]
        other.consequences = []
        self.severity = min(self.severity, other.severity, key=SEVERITIES.index)

    def demote(self) -> None:
        self.severity = max(self.severity, "warning", key=SEVERITIES.index)


def ranked(case: Case, rule: Rule, verdict: Verdict) -> Ranked:
    """An error that the job outlived is a warning, unless it left the job on the CPU."""
    each = Ranked(rule, verdict, verdict.severity)
    is_past = bool(verdict.evidence) and all(map(case.story.outlived, verdict.evidence))
    if is_past and not leaves_job_on_cpu(case, each):
        each.was_outlived = True
        each.demote()
    return each


def leaves_job_on_cpu(case: Case, each: Ranked) -> bool:
    return case.lost_gpu and each.cause in causes.LOSE_THE_GPU


def folded(case: Case, found: Sequence[Ranked]) -> list[Ranked]:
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


def in_order(case: Case, found: Sequence[Ranked]) -> list[Ranked]:
    has_many_sources = len({event.source for event in case.events}) > 1

    def order(each: Ranked) -> tuple[object, ...]:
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


def _may_fold(case: Case, other: Ranked, cause: Ranked) -> bool:
    """Nothing follows from what the job got over, and running on the CPU only costs time."""
    if cause.was_outlived:
        return other.was_outlived or other.severity != "error"
    ran_on = bool(cause.verdict.evidence) and all(map(case.story.outlived, cause.verdict.evidence))
    if ran_on and other.severity == "error":
        return other.cause == "time-limit" or leaves_job_on_cpu(case, other)
    if other.cause in causes.STOPS:
        return _led_to_stop(case, cause, other)
    return not (cause.cause in causes.STOPS and _led_to_stop(case, other, cause))


def _led_to_stop(case: Case, cause: Ranked, stop: Ranked) -> bool:
    if not case.story.was_stopped:
        return True  # the job had failed, and was lingering
    is_slow = leaves_job_on_cpu(case, cause) or cause.cause == "collective-timeout"
    return stop.cause == "time-limit" and (
        is_slow or (cause.verdict.grade == "specific" and cause.cause in causes.HANG)
    )


def _is_explained_by(other: Ranked, cause: Ranked) -> bool:
    is_sure = cause.verdict.grade == "specific" and cause.rule.issue is None
    always = causes.LEADS_TO.get(cause.cause, ()) if is_sure else ()
    led_to_stop = other.cause in causes.STOPS and cause.severity == "error"
    is_declared = not {other.cause, other.rule.issue}.isdisjoint(cause.verdict.explains)
    return led_to_stop or other.cause in always or is_declared or _is_duplicate(other, cause)


def _is_duplicate(other: Ranked, cause: Ranked) -> bool:
    """Whether a more specific known issue gives the same cause for the same lines."""
    are_issues = bool(other.rule.issue and cause.rule.issue) and other.cause == cause.cause
    is_less_specific = other.verdict.specificity <= cause.verdict.specificity
    return (
        are_issues and is_less_specific and _lines(other.verdict.evidence) <= _lines(cause.events)
    )


def _lines(events: Sequence[Event]) -> set[tuple[str, int]]:
    return {(event.source, event.line) for event in events}


def _is_outranked_by(other: Ranked, cause: Ranked) -> bool:
    if other.verdict.grade == "specific" or other.severity == "info":
        return False
    if GRADES.index(cause.verdict.grade) > GRADES.index(other.verdict.grade):
        return False
    if cause.rule.issue and other.verdict.grade == "generic" and other.cause not in causes.SEQUELS:
        return False  # a known issue must declare that it supersedes a rule that names a cause
    claimed, own = _lines(cause.events), _lines(other.verdict.evidence)
    if own and claimed >= own and cause.cause not in NOTES:
        other.severity = cause.severity  # the better verdict knows what these lines mean
        return True
    is_unlisted = cause.rule.is_custom or other.rule.is_custom
    is_plausible = is_unlisted or causes.may_follow(other.cause, cause.cause)
    return cause.severity == "error" and is_plausible and not other.was_outlived
