"""Run the rules that apply to a job. If one rule raises an exception, the others still run."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Verdict
from logdoctor.engine.folding import RankedVerdict
from logdoctor.engine.registry import Registry
from logdoctor.engine.rule import PythonRule, Rule
from logdoctor.engine.suppression import limit_by_log_level
from logdoctor.environment.detect import is_about_finding_gpu
from logdoctor.errors import LogdoctorError
from logdoctor.events.generic import site_classes

# Transient errors: once the job has made progress, they say nothing about a later failure.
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


class RuleRunner:
    """Runs a registry's rules, and collects the errors of those that are broken."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.errors: list[str] = []

    @contextlib.contextmanager
    def catching_errors(self, rule: Rule) -> Iterator[None]:
        """Record an exception as an error in this rule, instead of raising it."""
        try:
            yield
        except LogdoctorError as error:
            self.errors.append(str(error))
        except Exception as error:
            self.errors.append(f"{rule.path}: the rule failed: {type(error).__name__}: {error}")

    def verdicts(self, case: Case) -> list[RankedVerdict]:
        """Run the rules on what may have ended the run, and separately on what it survived.

        That keeps a rule from combining an old, transient error with the final failure.
        """
        outlived = case.story.outlived
        events = [event for event in case.events if not _is_caused_by_stop(case, event)]
        past = {id(event) for event in events if _is_transient(case, event) and outlived(event)}
        current = [event for event in events if id(event) not in past]
        verdicts = self._run_rules(case.narrowed_to(current))
        if any(event.is_problem for event in events if id(event) in past):
            fired = {ranked.rule for ranked in verdicts}
            survived = [
                event for event in events if outlived(event) or isinstance(event, ev.LogEnd)
            ]
            verdicts += [
                ranked
                for ranked in self._run_rules(case.narrowed_to(survived))
                if ranked.was_survived and ranked.rule not in fired
            ]
        return verdicts

    def _run_rules(self, case: Case) -> list[RankedVerdict]:
        rules = self._registry.rules_for(case.events, case.machine, case.watch)
        if self._registry.grammars:
            for rule in rules:
                with self.catching_errors(rule):
                    case = self._with_site_classes(case, rule)
        verdicts = []
        for rule in rules:
            with self.catching_errors(rule):
                if verdict := self._run_rule(case, rule):
                    verdicts.append(RankedVerdict.create(case, rule, verdict))
        return verdicts

    def _run_rule(self, case: Case, rule: Rule) -> Verdict | None:
        self._registry.load(rule)
        verdict = rule.diagnose(case)
        if verdict is None:
            return None
        if isinstance(rule, PythonRule):
            verdict.validate(self._registry.ids)
        return verdict if rule.is_custom else limit_by_log_level(case, verdict)

    def _with_site_classes(self, case: Case, rule: Rule) -> Case:
        """Convert generic events to the event classes that a site's rule defines for them."""
        self._registry.load(rule)
        if not isinstance(rule, PythonRule):
            return case
        classes = {event_type.kind: event_type for event_type in site_classes(rule.module)}
        if not classes:
            return case
        return case.narrowed_to(
            [
                event.converted_to(classes[event.kind])
                if isinstance(event, ev.GenericEvent) and event.kind in classes
                else event
                for event in case.events
            ]
        )


def _is_transient(case: Case, event: ev.Event) -> bool:
    """The errors with which a job lost its GPU are not transient, since it stays on the CPU."""
    lost_gpu = case.lost_gpu and (is_about_finding_gpu(event) or event.kind == "cuda-error")
    return event.kind in TRANSIENT_KINDS and not lost_gpu


def _is_caused_by_stop(case: Case, event: ev.Event) -> bool:
    if event.kind not in TRANSIENT_KINDS or isinstance(event, ev.HostOomKill):
        return False
    return case.story.came_after_stop(event)
