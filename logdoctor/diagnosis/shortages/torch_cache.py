"""PyTorch's out-of-memory line, by its arithmetic."""

from __future__ import annotations

from dataclasses import replace

from logdoctor import events as ev
from logdoctor.diagnosis.card import Card
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.shortage import Shortage
from logdoctor.knowledge.pool import GIB
from logdoctor.machine.model import Gpu

CONTEXT = GIB  # older wordings leave the process's own context out
NOTABLE_SHARE = 0.12


def torch_shortage(case: Case) -> Shortage | None:
    failures = [event for event in case.all(ev.TorchOutOfMemory) if not event.is_garbled]
    if not failures:
        return None
    line = next((event for event in failures if event.total), failures[0])
    base = Shortage("workload-too-large", "likely", "pool", failures, requested=line.requested)
    if not line.total or line.free is None or line.allocated is None:
        return replace(base, alternatives=("gpu-busy",))

    reserved = line.reserved or line.allocated + (line.cached or 0)
    # In a container, the job is listed as just another process, under the host's PID.
    lookalikes = [size for size in line.holders if reserved <= size <= reserved + 2 * CONTEXT]
    own = line.own or (lookalikes[0] if lookalikes else reserved + CONTEXT)
    others = max(0, line.total - line.free - own)
    need = line.allocated + line.requested
    figures = replace(
        base,
        total=line.total,
        free=line.free,
        in_use=line.allocated,
        need=need,
        pool=reserved,
        limit=line.allowed,
        others=others,
        card=_card(case, line, line.total, line.total - line.free - others, others),
    )
    too_large, unused = (base.cause,), reserved - line.allocated
    if need > line.total:
        return replace(figures, confidence="certain")
    if line.allowed and line.allowed < 0.99 * line.total and line.free > line.requested:
        return replace(figures, cause="pool-limit", confidence="certain")
    if others > NOTABLE_SHARE * line.total:
        equals = max(
            (sum(abs(a - b) <= a / 20 for b in line.holders) for a in line.holders), default=0
        )
        siblings = equals + 1 if equals > 2 else 0
        return replace(figures, cause="gpu-busy", siblings=siblings, alternatives=too_large)
    if line.free > line.requested + CONTEXT:
        return replace(figures, cause="host-oom", confidence="possible", alternatives=("gpu-busy",))
    if unused + line.free > line.requested and unused > NOTABLE_SHARE * line.total:
        return replace(figures, cause="fragmentation", alternatives=too_large)
    return replace(figures, alternatives=("fragmentation",))


def _card(case: Case, line: ev.TorchOutOfMemory, total: int, own: int, others: int) -> Card:
    """The line's own figures are exact for its moment. GPU state only adds names to them."""
    known = case.card(line)
    gpu = known.gpu if known else Gpu(index=line.device or 0)
    holders = known.holders if known and others else ()
    return Card(gpu, "as PyTorch saw it", total, own, others, holders, 1, saw_job=True)
