"""No room even for a CUDA context."""

from __future__ import annotations

from logdoctor import events as ev
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.shortage import Shortage


def context_shortage(case: Case) -> Shortage | None:
    errors = [e for e in case.cuda("OUT_OF_MEMORY") if e.form in ("context", "init", "runtime")]
    evidence: list[ev.Event] = [*errors, *case.all(ev.MemoryTaken)]
    if not evidence:
        return None
    cards = case.cards(evidence[0], job_has_started=False)
    ordinal = next((event.device for event in evidence if event.device is not None), None)
    candidates = cards if ordinal is None else cards[ordinal : ordinal + 1]
    card = min(candidates, key=lambda card: card.free, default=None)
    is_full = card is not None and card.free < card.headroom
    return Shortage(
        "gpu-busy",
        "certain" if is_full else "possible" if card else "likely",
        "context" if errors else "start",
        evidence,
        # JAX skips a full GPU if it can see another.
        severity=case.severity_of(evidence) if evidence[0].level == "W" else "error",
        alternatives=() if is_full else ("host-oom",),
        card=card,
        total=next((error.total for error in errors if error.total), None),
        others=card.others if card else None,
        siblings=card.job_processes + 1 if card and card.job > card.others else 0,
    )
