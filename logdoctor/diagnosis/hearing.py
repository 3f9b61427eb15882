"""Asking the rules that a job calls for. One broken rule must not cost the other findings."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from logdoctor import events as ev
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.levels import limited_by_level
from logdoctor.diagnosis.precedence import Ranked, ranked
from logdoctor.diagnosis.rule import Rule
from logdoctor.diagnosis.rulebook import Rulebook
from logdoctor.diagnosis.survey import is_about_finding_gpu
from logdoctor.diagnosis.verdict import Verdict
from logdoctor.errors import LogdoctorError
from logdoctor.events.generic import site_classes

# These tell of a moment. Once the job has gone on, they say nothing of what came later.
PASSING = (
    "allocation-refused",
    "autotune-failed",
    "bare-memory-error",
    "collective-timed-out",
    "constant-allocation-failed",
    "crashed",
    "cuda-error",
    "cudnn-reason",
    "disk-full",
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
    def __init__(self, rules: Rulebook, faults: list[str]) -> None:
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

    def verdicts(self, case: Case) -> list[Ranked]:
        """On what may have ended the run, and then apart from that, on what the run outlived."""
        story = case.story
        events = [e for e in case.events if not (e.kind in PASSING and _is_fallout(case, e))]
        past = {id(e) for e in events if _is_passing(case, e) and story.outlived(e)}
        found = self._ask(case.narrowed_to([e for e in events if id(e) not in past]))
        if any(event.is_problem for event in events if id(event) in past):
            causes = {each.cause for each in found}
            earlier = [e for e in events if story.outlived(e) or isinstance(e, ev.LogEnd)]
            more = self._ask(case.narrowed_to(earlier))
            found += [each for each in more if each.was_outlived and each.cause not in causes]
        return found

    def _ask(self, case: Case) -> list[Ranked]:
        called = self._rules.called_for(case.events, case.machine, case.watch)
        for rule in called if self._rules.grammars else ():
            with self.blaming(rule):
                case = self._with_site_classes(case, rule)
        found = []
        for rule in called:
            with self.blaming(rule):
                if case.stack.allows(rule.applies_to) and (verdict := self._verdict(rule, case)):
                    found.append(ranked(case, rule, verdict))
        return found

    def _verdict(self, rule: Rule, case: Case) -> Verdict | None:
        verdict = self._rules.module(rule).diagnose(case)
        if verdict is None:
            return None
        if not isinstance(verdict, Verdict):
            raise TypeError("diagnose() must return None or a Verdict")
        verdict.check(self._rules)
        return verdict if rule.is_sites else limited_by_level(case, verdict)

    def _with_site_classes(self, case: Case, rule: Rule) -> Case:
        classes = {each.kind: each for each in site_classes(self._rules.module(rule))}
        if not classes:
            return case
        return case.narrowed_to(
            [
                each.as_a(classes[each.kind])
                if isinstance(each, ev.GenericEvent) and each.kind in classes
                else each
                for each in case.events
            ]
        )


def _is_passing(case: Case, event: ev.Event) -> bool:
    lost_gpu = case.lost_gpu and (is_about_finding_gpu(event) or event.kind == "cuda-error")
    return event.kind in PASSING and not lost_gpu


def _is_fallout(case: Case, event: ev.Event) -> bool:
    return case.story.came_with_stop(event) and not isinstance(event, ev.HostOomKill)
