"""Measuring a shortage by the arithmetic of PyTorch's out-of-memory line."""

from dataclasses import replace

from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.shortage import Shortage
from logdoctor.data import pool
from logdoctor.environment.model import Gpu
from logdoctor.sdk import Case, events

CONTEXT = pool.GIB  # older wordings leave the process's own context out


def measure(case: Case) -> Shortage | None:
    failures = [event for event in case.all(events.TorchOutOfMemory) if not event.is_garbled]
    if not failures:
        return None
    line = next((event for event in failures if event.total), failures[0])
    found = Shortage("", "likely", "pool", failures, requested=line.requested)
    if not line.total or line.free is None or line.allocated is None:
        return found
    reserved = line.reserved or line.allocated + (line.cached or 0)
    # In a container, the job is listed as just another process, under the host's PID.
    lookalikes = [size for size in line.holders if reserved <= size <= reserved + 2 * CONTEXT]
    own = line.own or (lookalikes[0] if lookalikes else reserved + CONTEXT)
    others = max(0, line.total - line.free - own)
    return replace(
        found,
        is_exact=True,
        total=line.total,
        free=line.free,
        in_use=line.allocated,
        need=line.allocated + line.requested,
        pool=reserved,
        limit=line.allowed,
        others=others,
        card=_card(
            case,
            line,
            line.total,
            line.total - line.free - others,
            others,
            not (line.own or lookalikes),
        ),
    )


def _card(
    case: Case, line: events.TorchOutOfMemory, total: int, own: int, others: int, is_estimate: bool
) -> Card:
    """The line's own figures are exact for its moment. GPU state only adds names to them."""
    known = case.card(line)
    gpu = known.gpu if known else Gpu(index=line.device or 0)
    holders = known.holders if known and others else ()
    return Card(gpu, "as PyTorch saw it", total, own, others, holders, 1, True, is_estimate)
