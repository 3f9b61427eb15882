"""Putting a ranked verdict into words.

Turning a rule's advice into a fix that works for this program, whatever it sets itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.gpu_memory import holders_phrase
from logdoctor.analysis.verdict import Advice, Verdict
from logdoctor.data.variables import FRACTION_NAMES, PREALLOCATE, VARIABLES
from logdoctor.engine.ranking import RankedVerdict
from logdoctor.engine.template import Template
from logdoctor.environment.model import Setting
from logdoctor.phrases import numbered, printable
from logdoctor.report import Edit, Evidence, Finding, Fix, Memory

POOL_SETTINGS = (*FRACTION_NAMES, PREALLOCATE)
SEARCH = "grep -rnE 'MEM_FRACTION|CLIENT_PREALLOCATE' ."


def fix_from(case: Case, advice: Advice, words: Template, context: Mapping[str, object]) -> Fix:
    sentences = [words.say(f"fix_{advice.name}", {**context, **advice.facts}, advice.wording)]
    env, commands, edits = dict(advice.env), list(advice.commands), list(advice.edits)
    for setting in _overriding(case, advice):
        value = env.pop(setting.name)
        edit = _edit(setting, value)
        edits += [edit] if edit else []
        sentences.append(
            words.say("overridden", {"setting": setting, "value": value, "edit": edit})
        )
    is_overridden = env != advice.env
    if case.unseen_fraction and not is_overridden and not env.keys().isdisjoint(POOL_SETTINGS):
        wanted = {name: env.pop(name) for name in POOL_SETTINGS if name in env}
        facts = {"fraction": case.unseen_fraction, "wanted": wanted}
        sentences.append(words.say("overridden", facts, "unseen"))
        commands.append(SEARCH)
        is_overridden = True
    text = " ".join(filter(None, [*sentences, printable(advice.remark)]))
    condition = case.stack.condition(advice.applies_to)
    if advice.assumption:
        condition = (
            f"{condition}, if {advice.assumption}" if condition else f"If {advice.assumption}"
        )
    is_safe = _keeps_results(advice) and not (commands or edits or is_overridden)
    return Fix(
        action=advice.action,
        text=f"{condition}: {text}" if condition else text,
        safety="safe" if is_safe else "review",
        env={name: value and printable(value) for name, value in env.items()},
        append={name: printable(value) for name, value in advice.append.items()},
        prepend={name: printable(value) for name, value in advice.prepend.items()},
        commands=list(map(printable, commands)),
        edits=list(map(_printable, edits)),
    )


def _overriding(case: Case, advice: Advice) -> list[Setting]:
    """The program's own settings that would undo the advice."""
    return [
        setting
        for name, value in advice.env.items()
        if (setting := case.setting_of(name)) and setting.value != value
        if value is None or not setting.is_default
    ]


def _edit(setting: Setting, value: str | None) -> Edit | None:
    from logdoctor.fixes import edits

    return edits.changed(setting, value)


def _keeps_results(advice: Advice) -> bool:
    names = [*advice.env, *advice.append, *advice.prepend]
    if advice.keeps_results is not None:
        return bool(names) and advice.keeps_results
    return bool(names) and all(n in VARIABLES and VARIABLES[n].keeps_results for n in names)


def _printable(edit: Edit) -> Edit:
    """Source code keeps its line breaks and tabs."""

    def code(text: str) -> str:
        lines = ("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))
        return "\n".join(lines)

    return Edit(path=printable(edit.path), line=edit.line, old=code(edit.old), new=code(edit.new))


MOST_EVIDENCE = 4


def finding(case: Case, ranked: RankedVerdict) -> Finding:
    verdict = ranked.verdict
    words = ranked.rule.template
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
        issue=ranked.rule.issue,
        references=list(ranked.rule.references),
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
    consequences: Sequence[RankedVerdict], culprits: Collection[int | None]
) -> list[str]:
    sentences = []
    for victim in consequences:
        ranks = {each.rank for each in victim.verdict.evidence}.difference(culprits, [None])
        what = victim.rule.template.say_if_present("fallout", {}) or "failed after it"
        if victim.verdict.grade == "fallout" and ranks:
            named = numbered("rank", (rank for rank in ranks if rank is not None))
            sentences.append(f"{named.capitalize()} {what}.")
    return sentences


def _consequences(case: Case, ranked: RankedVerdict) -> list[str]:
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
