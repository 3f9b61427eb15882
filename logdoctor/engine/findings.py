"""Render a ranked verdict as the report's `Finding`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.gpu_memory import holders_phrase
from logdoctor.analysis.verdict import Verdict
from logdoctor.data.causes import SUBJECTS
from logdoctor.engine.advice import applies, build_fix
from logdoctor.engine.catalogue import describe_cause
from logdoctor.engine.folding import RankedVerdict
from logdoctor.engine.registry import Registry
from logdoctor.phrases import numbered, printable
from logdoctor.report import Evidence, Finding, Memory

MAX_EVIDENCE = 4
MAX_EVIDENCE_FOR_ORIGIN = 8  # events that are searched for the host and the GPU


def build_finding(case: Case, ranked: RankedVerdict, registry: Registry) -> Finding:
    verdict, template = ranked.verdict, ranked.rule.template
    context = {
        "case": case,
        "stack": case.stack,
        "severity": ranked.severity,
        "evidence": verdict.evidence,
        **verdict.facts,
    }
    rank, host, gpu = _origin(case, verdict)
    is_certain = verdict.confidence == "certain"
    alternatives = [] if is_certain else list(verdict.alternatives)
    evidence_limit = None if ranked.cause == "harmless" else MAX_EVIDENCE
    return Finding(
        cause=ranked.cause,
        issue=ranked.rule.issue,
        references=list(ranked.rule.references),
        severity=ranked.severity,
        confidence=verdict.confidence,
        title=template.render("title", context, verdict.wording),
        explanation=template.render("explanation", context, verdict.wording),
        details=[printable(line) for line in verdict.details],
        evidence=_evidence(case, verdict.evidence, evidence_limit),
        fixes=[
            build_fix(case, advice, template, context)
            for advice in verdict.fixes
            if advice and applies(case, advice)
        ],
        alternatives=alternatives,
        alternatives_text=_describe_alternatives(case, alternatives, registry),
        check=None if is_certain else template.render_if_present("check", context, verdict.wording),
        consequences=_consequences(case, ranked),
        rank=rank,
        host=host,
        gpu=gpu,
        memory=_memory(verdict),
    )


def describe_other_ranks(
    consequences: Sequence[RankedVerdict], failed_ranks: Collection[int | None]
) -> list[str]:
    """Say what the failure did to the other ranks, as in "Ranks 1-7 timed out waiting."."""
    sentences = []
    for consequence in consequences:
        ranks = {event.rank for event in consequence.verdict.evidence if event.rank is not None}
        ranks = ranks.difference(failed_ranks)
        if consequence.verdict.grade == "fallout" and ranks:
            what = consequence.rule.template.render_if_present("fallout", {}) or "failed after it"
            sentences.append(f"{numbered('rank', ranks).capitalize()} {what}.")
    return sentences


def _describe_alternatives(case: Case, alternatives: list[str], registry: Registry) -> str | None:
    """Name the other possible causes in words. An alternative is a cause's id, or a phrase."""
    framework = case.stack.framework.name if case.stack.framework else "the framework"
    subjects, sentences = [], []
    for name in alternatives:
        if name in SUBJECTS:
            subjects.append(SUBJECTS[name].format(framework=framework))
        elif name not in registry.causes:
            sentences.append(f"It could also be {name}.")
        elif summary := describe_cause(registry, name).summary:
            sentences.append(f"Another possible cause: {summary}.")
    if subjects:
        text = " or ".join(subjects)
        sentences.insert(0, f"{text[0].upper()}{text[1:]} can cause this too.")
    return printable(" ".join(sentences)) or None


def _origin(case: Case, verdict: Verdict) -> tuple[int | None, str | None, int | None]:
    """Return the rank, host and GPU on which the failure began."""
    rank = verdict.rank
    events: list[ev.Event] = []
    # The evidence for fallout comes from the waiting ranks, not from the one that failed.
    if verdict.evidence and verdict.grade != "fallout":
        events += verdict.evidence[:MAX_EVIDENCE_FOR_ORIGIN]
        if rank is None:
            rank = events[0].rank
    if rank is not None:
        events += [event for event in case.events if event.rank == rank]
    host = next((printable(event.host) for event in events if event.host), None)
    gpu = next((ordinal for ordinal in map(_gpu_ordinal, events) if ordinal is not None), None)
    return rank, host, gpu


def _gpu_ordinal(event: ev.Event) -> int | None:
    return event.ordinal if isinstance(event, ev.PoolExhausted) else event.device


def _evidence(case: Case, events: Sequence[ev.Event], limit: int | None) -> list[Evidence]:
    """Return one entry for each kind of message, with its repeats on all ranks counted."""
    groups: dict[object, list[ev.Event]] = defaultdict(list)
    for event in events:
        identity = (getattr(event, name, None) for name in event.identity)
        groups[(event.kind, *identity)].append(event)
    entries: dict[tuple[str, int], Evidence] = {}
    for group in groups.values():
        first = group[0]
        counts_by_line = {(event.source, event.line): event.count for event in group}
        entry = Evidence(
            source=printable(first.source),
            line=first.line,
            text=printable(first.text),
            cell=case.cell_of(first.source, first.line),
            count=sum(counts_by_line.values()),
            ranks=sorted({event.rank for event in group if event.rank is not None}),
        )
        entries.setdefault((first.source, first.line), entry)
    return [entries[place] for place in sorted(list(entries)[:limit])]


def _consequences(case: Case, ranked: RankedVerdict) -> list[str]:
    verdict, evidence = ranked.verdict, ranked.verdict.evidence
    if verdict.severity == "error" and ranked.was_survived:
        return ["The job went on after this."]
    if verdict.severity == "error" and evidence and case.story.came_after_finish(evidence[0]):
        return ["This came while the job was shutting down, after its work was done."]
    failed_ranks = {verdict.rank, *(event.rank for event in evidence)}
    sentences = describe_other_ranks(ranked.consequences, failed_ranks)
    if evidence and ranked.is_error and (lines := _lines_of_later_failures(case, ranked)):
        subject, verb = ("failure", "follows") if len(lines) == 1 else ("failures", "follow")
        sentences.insert(0, f"The {subject} on {numbered('line', lines)} {verb} from it.")
    return sentences


def _lines_of_later_failures(case: Case, ranked: RankedVerdict) -> set[int]:
    """Return the lines on which the same process reports consequences of the verdict."""
    evidence = ranked.verdict.evidence
    folded = [event for other in ranked.consequences for event in other.verdict.evidence]
    events = [event for event in (*folded, *ranked.verdict.accounts_for) if event.is_problem]
    if not case.lost_gpu:
        events += [*case.all(ev.LibraryUnavailable), *case.all(ev.Crashed)]
    first = evidence[0]
    lines = {
        event.line
        for event in events
        if event.same_process(first) and event.line > first.line and not case.story.outlived(event)
    }
    return lines - {event.line for event in evidence}


def _memory(verdict: Verdict) -> Memory | None:
    card = verdict.card
    if card is None:
        return None
    caveat = "this job's share estimated" if card.is_estimate else None
    label = ", ".join(filter(None, [f"GPU {card.gpu.index}", card.gpu.name, card.when, caveat]))
    return Memory(
        label=printable(label),
        total=card.total,
        job=card.job,
        others=card.others,
        free=card.free,
        holders=holders_phrase(card.holders) or None,
        requested=verdict.requested,
    )
