"""Separate causes from their consequences, and sort the root cause first.

To *fold* one verdict into another is to report it as a consequence of that one, instead of as a
finding of its own. A peer's timeout is folded into the out-of-memory error that caused it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import GRADES, Verdict
from logdoctor.data import causes
from logdoctor.engine.rule import Rule
from logdoctor.events import Event
from logdoctor.events.values import possible_times
from logdoctor.report import SEVERITIES, Severity

NOTE_CAUSES = ("preallocated-pool", "harmless")  # always listed last, in this order


@dataclass(eq=False)
class RankedVerdict:
    """A rule's verdict, with what ranking has decided about it so far."""

    rule: Rule
    verdict: Verdict
    severity: Severity  # starts as the verdict's own
    was_survived: bool = False
    consequences: list[RankedVerdict] = field(default_factory=list)  # those folded into it

    @classmethod
    def create(cls, case: Case, rule: Rule, verdict: Verdict) -> RankedVerdict:
        """Downgrade an error that the job survived, unless it left the job on the CPU."""
        ranked = cls(rule, verdict, verdict.severity)
        if _went_on_after(case, verdict) and not ranked.leaves_job_on_cpu(case):
            ranked.was_survived = True
            ranked.downgrade()
        return ranked

    @property
    def cause(self) -> str:
        return self.rule.cause

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def is_specific(self) -> bool:
        """True if its messages name this cause, and no other."""
        return self.verdict.grade == "specific"

    @property
    def events(self) -> list[Event]:
        """All events that it explains, including those of its consequences."""
        own = [*self.verdict.evidence, *self.verdict.accounts_for]
        return own + [event for consequence in self.consequences for event in consequence.events]

    def leaves_job_on_cpu(self, case: Case) -> bool:
        return case.lost_gpu and self.cause in causes.CPU_FALLBACK_CAUSES

    def fold_in(self, other: RankedVerdict) -> None:
        self.consequences += [other, *other.consequences]
        other.consequences = []
        self.severity = min(self.severity, other.severity, key=SEVERITIES.index)

    def downgrade(self) -> None:
        """Turn an error into a warning."""
        if self.is_error:
            self.severity = "warning"


def fold(case: Case, verdicts: Sequence[RankedVerdict]) -> list[RankedVerdict]:
    """Fold consequences into their causes, and return the verdicts that remain, sorted."""
    kept = sort_verdicts(case, verdicts)
    # Declared relations come first. Then fold less specific verdicts into more specific ones.
    for follows in (_is_known_consequence, _is_outranked):
        for cause in list(kept):
            if cause not in kept:
                continue
            for other in list(kept):
                if other is not cause and _may_fold(case, other, cause) and follows(other, cause):
                    if follows is _is_outranked and _covers_same_lines(cause, other):
                        # The more specific verdict already covers these lines.
                        other.severity = cause.severity
                    cause.fold_in(other)
                    kept.remove(other)
        kept = sort_verdicts(case, kept)
    return kept


def sort_verdicts(case: Case, verdicts: Sequence[RankedVerdict]) -> list[RankedVerdict]:
    """Sort by severity, then by how much the evidence says, then by what happened first."""
    has_many_files = len({event.source for event in case.events}) > 1

    def key(ranked: RankedVerdict) -> tuple[object, ...]:
        evidence, rule = ranked.verdict.evidence, ranked.rule
        # Line numbers cannot be compared across files.
        times = possible_times(evidence[0].stamp) if evidence and has_many_files else ()
        return (
            NOTE_CAUSES.index(ranked.cause) if ranked.cause in NOTE_CAUSES else -1,
            SEVERITIES.index(ranked.severity),
            ranked.was_survived,
            GRADES.index(ranked.verdict.grade),
            min(times, default=math.inf),
            min((event.line for event in evidence), default=math.inf),
            # On one line, a site's rules come first, and known issues before Python rules.
            not rule.is_custom,
            not rule.issue,
            [-number for number in ranked.verdict.specificity],
        )

    return sorted(verdicts, key=key)


def _went_on_after(case: Case, verdict: Verdict) -> bool:
    return bool(verdict.evidence) and all(map(case.story.outlived, verdict.evidence))


def _may_fold(case: Case, other: RankedVerdict, cause: RankedVerdict) -> bool:
    """Return True if the run's timeline allows `other` to be a consequence of `cause`."""
    if cause.was_survived:
        return other.was_survived or not other.is_error
    if other.is_error and _went_on_after(case, cause.verdict):
        # The job went on without its GPU, which only makes it slow.
        return other.cause == "time-limit" or other.leaves_job_on_cpu(case)
    if other.cause in causes.EXTERNAL_STOPS:
        return _led_to_stop(case, cause, stop=other)
    if cause.cause in causes.EXTERNAL_STOPS:
        return not _led_to_stop(case, other, stop=cause)
    return True


def _led_to_stop(case: Case, cause: RankedVerdict, stop: RankedVerdict) -> bool:
    if not case.story.was_stopped:
        return True  # the job had already failed, and hung until it was stopped
    is_slow = cause.leaves_job_on_cpu(case) or cause.cause == "collective-timeout"
    hangs = cause.is_specific and cause.cause in causes.HANG_CAUSES
    return stop.cause == "time-limit" and (is_slow or hangs)


def _is_known_consequence(other: RankedVerdict, cause: RankedVerdict) -> bool:
    """Return True if a rule, or the tables in `data.causes`, say that `other` follows `cause`."""
    if {other.cause, other.rule.issue}.intersection(cause.verdict.explains):
        return True
    if other.cause in causes.EXTERNAL_STOPS and cause.is_error:
        return True
    is_python_rule = cause.rule.issue is None  # a known issue declares its own consequences
    if is_python_rule and cause.is_specific and other.cause in causes.LEADS_TO.get(cause.cause, ()):
        return True
    return _is_duplicate(other, cause)


def _is_duplicate(other: RankedVerdict, cause: RankedVerdict) -> bool:
    """Return True if a more specific known issue gives the same cause for the same lines."""
    if not (other.rule.issue and cause.rule.issue) or other.cause != cause.cause:
        return False
    is_less_specific = other.verdict.specificity <= cause.verdict.specificity
    return is_less_specific and _lines(other.verdict.evidence) <= _lines(cause.events)


def _is_outranked(other: RankedVerdict, cause: RankedVerdict) -> bool:
    """Return True if `other` has no specific evidence, and `cause` can account for it."""
    if other.is_specific or other.severity == "info":
        return False
    if GRADES.index(other.verdict.grade) < GRADES.index(cause.verdict.grade):
        return False
    names_a_cause = (
        other.verdict.grade == "generic" and other.cause not in causes.FOLLOW_ANY_FAILURE
    )
    if cause.rule.issue and names_a_cause:
        return False  # a known issue hides such a verdict only if it says that it supersedes it
    if _covers_same_lines(cause, other):
        return True
    is_custom = cause.rule.is_custom or other.rule.is_custom  # the tables lack a site's causes
    is_plausible = is_custom or causes.may_follow(other.cause, cause.cause)
    return is_plausible and cause.is_error and not other.was_survived


def _covers_same_lines(cause: RankedVerdict, other: RankedVerdict) -> bool:
    lines = _lines(other.verdict.evidence)
    return bool(lines) and cause.cause not in NOTE_CAUSES and lines <= _lines(cause.events)


def _lines(events: Sequence[Event]) -> set[tuple[str, int]]:
    return {(event.source, event.line) for event in events}
