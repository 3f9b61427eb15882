"""Measuring a failure of a library or a kernel, which need memory outside the pool.

It is `specific` if the message says memory. The `generic` ones fail in the same words otherwise.
"""

from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.shortage import Shortage
from logdoctor.data import pool
from logdoctor.sdk import Case, events

ALLOCATION_STATUSES = ("ALLOC_FAILED", "DEVICE_ALLOCATION_FAILED", "INSUFFICIENT_RESOURCES")
AMBIGUOUS_STATUSES = (None, "NOT_INITIALIZED", "INTERNAL_ERROR")
LIBRARY_NAMES = {"cublas": "cuBLAS", "cufft": "cuFFT"}


def measure(case: Case) -> Shortage | None:
    sure = _says_memory(case)
    evidence = sure or _may_be_memory(case)
    if not evidence:
        return None
    first = evidence[0]
    card = case.card(first)
    report = next((each for each in case.all(events.FreeMemory) if each.follows(first)), None)
    free, assumed = (report.free, None) if report else _free_outside_pool(case, card)
    return Shortage(
        "",
        "likely",
        "outside",
        [*evidence, *filter(None, [report])],
        grade="specific" if sure else "generic",
        card=card,
        total=report.total if report else card.total if card else None,
        free=free,
        assumed_fraction=assumed,
        others=card.others if card else None,
        library=library_of(first),
        requested=getattr(first, "requested", None),
    )


def library_of(event: events.Event) -> str | None:
    if isinstance(event, events.HandleFailed | events.LibraryError):
        return event.library
    if isinstance(event, events.LibraryUnavailable):
        return LIBRARY_NAMES.get(event.form, "cuDNN")
    if isinstance(event, events.CudnnReason | events.AutotuneFailed):
        return "cuDNN"
    if isinstance(event, events.CudaError):
        return "NCCL" if event.form == "nccl" else None
    return "NCCL" if isinstance(event, events.NcclAllocationFailed | events.NcclFailed) else None


def _says_memory(case: Case) -> list[events.Event]:
    errors = [e for e in case.cuda("OUT_OF_MEMORY") if e.form in ("kernel", "graph", "nccl")]
    if not case.has(events.PoolExhausted, events.HostAllocationFailed, events.AllocationRefused):
        errors += [
            e for e in case.cuda("OUT_OF_MEMORY") if e.form == "other" and not e.is_info_or_warning
        ]
    handles = case.all(events.HandleFailed)
    return [
        *(each for each in handles if (each.status or "").endswith(ALLOCATION_STATUSES)),
        *errors,
        *case.messages(
            "nccl_allocation_failed", "constant_allocation_failed", "graph_failed__memory"
        ),
        *case.library(*ALLOCATION_STATUSES),
    ]


def _may_be_memory(case: Case) -> list[events.Event]:
    """The handle failures, or failing those, the errors that usually follow from one."""
    if handles := [e for e in case.all(events.HandleFailed) if e.status in AMBIGUOUS_STATUSES]:
        return [*handles]
    calls = case.library("NOT_INITIALIZED", "INTERNAL_ERROR")
    found: list[events.Event] = [each for each in calls if each.status in AMBIGUOUS_STATUSES]
    found += case.all(events.LibraryUnavailable)
    if case.stack.runs("tensorflow"):  # its own convolutions say this when cuDNN has no room
        found += case.messages("autotune_failed__no_algorithm")
    found += case.library("EXECUTION_FAILED", of="cuDNN")
    return found if case.has(events.CudaError) else found + case.messages("nccl_failed__cuda")


def _free_outside_pool(case: Case, card: Card | None) -> tuple[int | None, float | None]:
    """As measured, or as the settings imply, with the default fraction if it rests on that."""
    if card is None:
        return None, None
    style = case.stack.pool_style
    is_reserved = style == "share" and case.jax_pool.preallocates
    if is_reserved and (reserved := case.jax_pool_size(card.total, card)):
        implied = max(0, card.total - card.others - reserved.size - pool.CONTEXT)
        is_measured = card.job > 0 and card.free <= implied
        return min(card.free, implied), None if is_measured else reserved.assumed_fraction
    takes_all = style == "everything" and case.reserves_at_start
    if card.job > card.total / 2 or (card.saw_job and not takes_all):
        return card.free, None
    return None, None
