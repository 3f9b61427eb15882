"""Before a run: whether the pool will fit beside what is already on the GPU."""

from __future__ import annotations

from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.shortage import Shortage
from logdoctor.knowledge.pool import CONTEXT
from logdoctor.report import Severity

SMALL_CARD_SHARE = 0.2  # the default pool leaves a small card less than the usual headroom


def forecast_shortage(case: Case) -> Shortage | None:
    if not case.is_preflight:
        return None
    cards = case.cards()
    for card in cards:
        if card.is_shared and card.free < card.headroom:
            is_only = all(each.free < each.headroom for each in cards)
            severity: Severity = "error" if is_only or case.framework == "tensorflow" else "warning"
            return Shortage(
                "gpu-busy", "certain", "forecast", [], severity, card=card, others=card.others
            )
    settings = case.jax_pool
    if case.framework != "jax" or not settings.preallocates or settings.fraction > 1:
        return None
    for card in cards:
        pool = int(settings.fraction * card.total)
        if card.free - pool < min(card.headroom, SMALL_CARD_SHARE * card.total) - CONTEXT:
            free = max(0, card.free - pool - CONTEXT)
            return Shortage(
                "no-headroom",
                "likely",
                "forecast",
                [],
                "warning",
                card=card,
                pool=pool,
                free=free,
                others=card.others,
            )
    return None
