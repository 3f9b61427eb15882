"""Measure a shortage at start-up, or predict one for a job that has not run yet."""

from logdoctor.analysis.shortage import Shortage
from logdoctor.data import pool
from logdoctor.sdk import Case, events


def measure_before_pool(case: Case) -> Shortage | None:
    """Measure a failure to create a CUDA context, or to find enough free memory to start."""
    errors = [
        event
        for event in case.cuda("OUT_OF_MEMORY")
        if event.form in ("context", "init", "runtime")
    ]
    evidence: list[events.Event] = [
        *errors,
        *case.all(events.MemoryTaken),
        *_fatal_refusals_on_full_gpu(case),
    ]
    if not evidence:
        return None
    cards = case.cards(evidence[0], job_has_started=False)
    ordinal = next((event.device for event in evidence if event.device is not None), None)
    candidates = cards if ordinal is None else cards[ordinal : ordinal + 1]
    card = min(candidates, key=lambda card: card.free, default=None)
    return Shortage(
        "",
        "likely",
        "context" if errors else "start",
        evidence,
        # JAX skips a full GPU if it can see another.
        severity=case.severity_of(evidence) if evidence[0].level == "W" else "error",
        card=card,
        total=next((error.total for error in errors if error.total), None),
        others=card.others if card else None,
    )


def measure_partial_pool(case: Case) -> Shortage | None:
    """Measure XLA's abort after it got only part of its pool, using the card at the refusal."""
    aborts, refusals = case.messages("stunted_pool_sign"), case.all(events.AllocationRefused)
    if not aborts:
        return None
    cards = [card for card in map(case.card, [*refusals, *aborts]) if card]
    card = max(cards, key=lambda card: (card.job_processes, -card.free), default=None)
    total, others = (card.total, card.others) if card else (None, None)
    return Shortage(
        "", "likely", "pool", [*refusals, *aborts], card=card, total=total, others=others
    )


def measure_forecast(case: Case) -> Shortage | None:
    """For `logdoctor env`, work out what the pool would leave free on the fullest GPU."""
    card = min(case.cards(), key=lambda card: card.free, default=None)
    if not case.is_preflight or card is None or case.hid_gpu_on_purpose:
        return None
    settings = case.jax_pool
    takes_share = case.stack.pool_style == "share" and settings.preallocates
    size = int(settings.fraction * card.total) if takes_share and settings.fraction <= 1 else None
    free = max(0, card.free - size - pool.CUDA_CONTEXT_BYTES) if size else None
    return Shortage(
        "", "likely", "forecast", [], "warning", card=card, pool=size, free=free, others=card.others
    )


def _fatal_refusals_on_full_gpu(case: Case) -> list[events.Event]:
    """Return the refusals if TensorFlow found almost nothing free, was refused that, and died."""
    refusals = case.all(events.AllocationRefused)
    is_full = any(event.free < pool.CUDA_CONTEXT_BYTES for event in case.all(events.FreeAtStart))
    has_died = case.severity_of(refusals) == "error" and not case.has(events.PoolExhausted)
    return [*refusals] if is_full and has_died else []
