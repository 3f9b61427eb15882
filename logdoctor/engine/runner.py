"""Asking the rules that a job calls for. One broken rule must not cost the other findings.

A line that was logged at INFO level is not an error, whatever message it quotes.
"""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Verdict
from logdoctor.engine.ranking import RankedVerdict, ranked
from logdoctor.engine.registry import Registry
from logdoctor.engine.rule import PythonRule, Rule
from logdoctor.environment.detect import is_about_finding_gpu
from logdoctor.errors import LogdoctorError
from logdoctor.events.generic import site_classes

# A logger's header that the prefix grammar did not remove, such as one after an unknown prefix.
NATIVE_HEADER = re.compile(r"(?:^|\s)([IWEF])(?:\d{4} [\d:.]+ +\d+)? \S+\.(?:cc|cpp|h):\d+\]")
PYTHON_HEADER = re.compile(
    r"\W*(?:[\w.,:/-]+\W+){0,4}?(?<![=\w])(?<!NCCL )(?:INFO|DEBUG)\b"
    r"|.{0,60}?\bI\d{4} [\d:.]+ +\d+ \S+\.py:\d+\]"
)
NAMES_FAILURE = re.compile(r"error|exception|fail|fatal|abort|warning", re.IGNORECASE)
# The frameworks report these at INFO level, and often nowhere else.
REPORTED_AT_INFO = (
    "allocation-refused",
    "amd-code-missing",
    "architecture-unsupported",
    "backend-failed",
    "backend-unknown",
    "cpu-fallback",
    "driver-versions-differ",
    "gpu-build-missing",
    "library-missing",
    "no-gpu",
    "optional-allocation-failed",
)


def limited_by_level(case: Case, verdict: Verdict) -> Verdict | None:
    """Drops a verdict that rests only on INFO lines, or lowers it if they name a failure."""
    evidence = [event for event in verdict.evidence if event.is_problem]
    if verdict.severity == "info" or not evidence or not all(_is_info(case, e) for e in evidence):
        return verdict
    names_failure = any(NAMES_FAILURE.search(event.text) for event in evidence)
    # A program may log its fatal exception at any level. Native code does not.
    has_failed = any(_native_level(e) is None and case.story.failed_after(e) for e in evidence)
    if has_failed and names_failure:
        return verdict
    return replace(verdict, severity="warning") if has_failed or names_failure else None


def _is_info(case: Case, event: ev.Event) -> bool:
    if event.kind in REPORTED_AT_INFO:
        return False
    if level := _native_level(event):
        return level == "I"
    # A wrapper that relays a job's tracebacks at INFO level relays its other errors so too.
    return _has_info_header(event) and not any(map(_has_info_header, case.endings))


def _native_level(event: ev.Event) -> str | None:
    header = NATIVE_HEADER.search(event.text)
    return header[1] if header else event.level


def _has_info_header(event: ev.Event) -> bool:
    return bool(event.outer or PYTHON_HEADER.match(event.text))


# These tell of a moment. Once the job has gone on, they say nothing of what came later.
TRANSIENT_KINDS = (
    "allocation-refused",
    "autotune-failed",
    "bare-memory-error",
    "collective-timed-out",
    "constant-allocation-failed",
    "crashed",
    "cuda-error",
    "cudnn-reason",
    "exception-raised",
    "free-memory",
    "graph-failed",
    "handle-failed",
    "host-allocation-failed",
    "host-oom-kill",
    "library-error",
    "library-unavailable",
    "live-chunks",
    "nccl-allocation-failed",
    "nccl-failed",
    "network-failed",
    "peak-buffers",
    "peer-lost",
    "pool-exhausted",
    "pool-map",
    "pool-statistics",
    "program-memory",
    "rendezvous-failed",
    "shared-memory-failed",
    "torch-out-of-memory",
    "worker-exited",
)


class Hearing:
    def __init__(self, rules: Registry, faults: list[str]) -> None:
        self._rules = rules
        self._faults = faults

    @contextlib.contextmanager
    def blaming(self, rule: Rule) -> Iterator[None]:
        try:
            yield
        except LogdoctorError as error:
            self._faults.append(str(error))
        except Exception as error:
            self._faults.append(f"{rule.path}: the rule failed: {type(error).__name__}: {error}")

    def verdicts(self, case: Case) -> list[RankedVerdict]:
        """On what may have ended the run, and then apart from that, on what the run outlived."""
        story = case.story
        events = [
            e for e in case.events if not (e.kind in TRANSIENT_KINDS and _is_fallout(case, e))
        ]
        past = {id(e) for e in events if _is_passing(case, e) and story.outlived(e)}
        found = self._ask(case.narrowed_to([e for e in events if id(e) not in past]))
        if any(event.is_problem for event in events if id(event) in past):
            rules = {each.rule for each in found}
            earlier = [e for e in events if story.outlived(e) or isinstance(e, ev.LogEnd)]
            more = self._ask(case.narrowed_to(earlier))
            found += [each for each in more if each.was_outlived and each.rule not in rules]
        return found

    def _ask(self, case: Case) -> list[RankedVerdict]:
        called = self._rules.called_for(case.events, case.machine, case.watch)
        for rule in called if self._rules.grammars else ():
            with self.blaming(rule):
                case = self._with_site_classes(case, rule)
        found = []
        for rule in called:
            with self.blaming(rule):
                if verdict := self._verdict(rule, case):
                    found.append(ranked(case, rule, verdict))
        return found

    def _verdict(self, rule: Rule, case: Case) -> Verdict | None:
        self._rules.load(rule)
        verdict = rule.diagnose(case)
        if verdict is None:
            return None
        if isinstance(rule, PythonRule):
            verdict.check(self._rules.ids)
        return verdict if rule.is_custom else limited_by_level(case, verdict)

    def _with_site_classes(self, case: Case, rule: Rule) -> Case:
        self._rules.load(rule)
        own = site_classes(rule.module) if isinstance(rule, PythonRule) else []
        classes = {each.kind: each for each in own}
        if not classes:
            return case
        return case.narrowed_to(
            [
                each.converted_to(classes[each.kind])
                if isinstance(each, ev.GenericEvent) and each.kind in classes
                else each
                for each in case.events
            ]
        )


def _is_passing(case: Case, event: ev.Event) -> bool:
    lost_gpu = case.lost_gpu and (is_about_finding_gpu(event) or event.kind == "cuda-error")
    return event.kind in TRANSIENT_KINDS and not lost_gpu


def _is_fallout(case: Case, event: ev.Event) -> bool:
    return case.story.came_with_stop(event) and not isinstance(event, ev.HostOomKill)
