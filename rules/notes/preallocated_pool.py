"""Explain that nvidia-smi shows the framework's preallocated pool, not what the job needs."""

from logdoctor.analysis.gpu_memory import Card
from logdoctor.data import pool
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("machine.gpus",)
APPLIES_TO = ("jax", "tensorflow", "cuda")


def diagnose(case: Case) -> Verdict | None:
    if case.stack.framework is None:
        return None
    if case.is_preflight:
        card = next(iter(case.cards()), None)
        if card is None or (case.stack.pool_style == "share" and not case.jax_pool.exists):
            return None
        return Verdict(
            "info", "certain", [], card=card, facts=_facts(case, card), wording="forecast"
        )
    card = next((card for card in case.cards() if card.job), None)
    if card is None or case.machine.origin != "pasted" or not case.reserves_at_start:
        return None
    rows = [event for event in case.all(events.SmiGpu) if event.index == card.gpu.index]
    fixes = [Advice("measure", "ignore")]
    return Verdict("info", "likely", rows, fixes, ["gpu-busy"], card=card, facts=_facts(case, card))


def _facts(case: Case, card: Card) -> dict[str, object]:
    size = max(0, card.free - card.headroom - pool.CUDA_CONTEXT_BYTES)
    settings = case.jax_pool
    is_older = card.is_estimate and not pool.matches_pool(card.job, settings.fraction, card.total)
    if is_older:  # the old default is the only other size that is recognised as a pool
        settings = settings._replace(fraction=pool.OLD_DEFAULT_FRACTION)
    if case.stack.pool_style == "share":
        size = int(settings.fraction * card.total)
    return {"card": card, "size": size, "settings": settings, "is_older": is_older}
