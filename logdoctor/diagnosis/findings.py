"""Putting a ranked verdict into words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

from logdoctor import events as ev
from logdoctor.diagnosis.card import holders_phrase
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.fixes import fix_from
from logdoctor.diagnosis.precedence import Ranked
from logdoctor.diagnosis.template import Template
from logdoctor.diagnosis.verdict import Verdict
from logdoctor.phrases import numbered, printable
from logdoctor.report import Evidence, Finding, Memory

MOST_EVIDENCE = 4


def finding(case: Case, ranked: Ranked) -> Finding:
    verdict = ranked.verdict
    words = Template(ranked.rule.template)
    context = {
        "case": case,
        "stack": case.stack,
        "severity": ranked.severity,
        "evidence": verdict.evidence,
        **verdict.facts,
    }
    first = verdict.evidence[0] if verdict.evidence else ev.Event()
    is_victim = verdict.grade == "fallout"
    rank = verdict.rank if is_victim or verdict.rank is not None else first.rank
    own = [event for event in case.events if rank is not None and event.rank == rank]
    if not is_victim:
        own = [first, *verdict.evidence[:8], *own]
    is_certain = verdict.confidence == "certain"
    return Finding(
        cause=ranked.rule.cause,
        severity=ranked.severity,
        confidence=verdict.confidence,
        title=words.say("title", context, verdict.wording),
        explanation=words.say("explanation", context, verdict.wording),
        details=[printable(line) for line in verdict.details],
        evidence=_evidence(
            case, verdict.evidence, None if ranked.rule.cause == "harmless" else MOST_EVIDENCE
        ),
        fixes=[
            fix_from(case, advice, words, context)
            for advice in verdict.fixes
            if advice and case.stack.allows(advice.applies_to)
        ],
        alternatives=[] if is_certain else list(verdict.alternatives),
        check=None if is_certain else words.say_if_present("check", context, verdict.wording),
        consequences=_consequences(case, ranked),
        rank=rank,
        host=next((printable(event.host) for event in own if event.host), None),
        gpu=next((n for n in map(_ordinal, own) if n is not None), None),
        memory=_memory(verdict),
    )


def _ordinal(event: ev.Event) -> int | None:
    return event.ordinal if isinstance(event, ev.PoolExhausted) else event.device


def _evidence(case: Case, events: Sequence[ev.Event], most: int | None) -> list[Evidence]:
    """One entry for each kind of message, with its repeats on all ranks counted."""
    groups: dict[object, list[ev.Event]] = defaultdict(list)
    for event in events:
        identity = (getattr(event, name, None) for name in event.identity)
        groups[(event.kind, *identity)].append(event)
    entries: dict[tuple[str, int], Evidence] = {}
    for group in groups.values():
        first = group[0]
        entry = Evidence(
            source=printable(first.source),
            line=first.line,
            text=printable(first.text),
            cell=case.cell_of(first.source, first.line),
            count=sum({(each.source, each.line): each.count for each in group}.values()),
            ranks=sorted({event.rank for event in group if event.rank is not None}),
        )
        entries.setdefault((first.source, first.line), entry)
    return [entry for _, entry in sorted(list(entries.items())[:most])]


def fallout_sentences(
    consequences: Sequence[Ranked], culprits: Collection[int | None]
) -> list[str]:
    sentences = []
    for victim in consequences:
        ranks = {each.rank for each in victim.verdict.evidence}.difference(culprits, [None])
        what = Template(victim.rule.template).say_if_present("fallout", {}) or "failed after it"
        if victim.verdict.grade == "fallout" and ranks:
            named = numbered("rank", (rank for rank in ranks if rank is not None))
            sentences.append(f"{named.capitalize()} {what}.")
    return sentences


def _consequences(case: Case, ranked: Ranked) -> list[str]:
    evidence = ranked.verdict.evidence
    culprits = {ranked.verdict.rank, *(event.rank for event in evidence)}
    sentences = fallout_sentences(ranked.consequences, culprits)
    if ranked.was_outlived and ranked.verdict.severity == "error":
        return ["The job went on after this."]
    if ranked.verdict.severity == "error" and evidence and case.story.came_after_work(evidence[0]):
        return ["This came while the job was shutting down, after its work was done."]
    if not evidence or ranked.severity != "error":
        return sentences
    first = evidence[0]
    folded = [e for each in ranked.consequences for e in each.verdict.evidence if e.is_problem]
    later: list[ev.Event] = [
        *folded,
        *(each for each in ranked.verdict.accounts_for if each.is_problem),
    ]
    if not case.lost_gpu:
        later += [*case.all(ev.LibraryUnavailable), *case.all(ev.Crashed)]
    later = [event for event in later if not case.story.outlived(event)]
    lines = {event.line for event in later if event.same_process(first) and event.line > first.line}
    if lines := lines - {event.line for event in evidence}:
        verb = "follows" if len(lines) == 1 else "follow"
        sentences.insert(
            0, f"The failure{'s' * (len(lines) > 1)} on {numbered('line', lines)} {verb} from it."
        )
    return sentences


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
