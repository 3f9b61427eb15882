"""A library or a kernel found no memory outside the pool, or failed in the same words otherwise."""

from __future__ import annotations

from dataclasses import replace

from logdoctor import events as ev
from logdoctor.diagnosis.card import Card
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.shortage import Shortage
from logdoctor.knowledge.pool import CONTEXT, GIB, MIB
from logdoctor.knowledge.variables import ALLOCATOR, ALLOW_GROWTH
from logdoctor.report import Confidence

PLENTY = 2 * GIB
PLENTY_ON_A_SMALL_CARD = (600 * MIB, 0.15)
TINY_POOL = 300 * MIB
ALLOCATION_STATUSES = ("ALLOC_FAILED", "DEVICE_ALLOCATION_FAILED", "INSUFFICIENT_RESOURCES")
AMBIGUOUS_STATUSES = (None, "NOT_INITIALIZED", "INTERNAL_ERROR")
LIBRARY_NAMES = {"cublas": "cuBLAS", "cufft": "cuFFT"}


def outside_shortage(case: Case) -> Shortage | None:
    sure, unsure = _says_memory(case), _may_be_memory(case)
    if not sure and not unsure:
        return None
    evidence = sure or unsure
    first = evidence[0]
    card = case.card(first)
    report = next((each for each in case.all(ev.FreeMemory) if each.follows(first)), None)
    library = _library(first)
    mismatch = "cudnn-mismatch" if library == "cuDNN" else "library-mismatch"
    figures = Shortage(
        "no-headroom",
        "likely",
        "outside",
        [*evidence, *filter(None, [report])],
        grade="specific" if sure else "generic",
        alternatives=("gpu-busy",) if sure else (mismatch,),
        card=card,
        total=report.total if report else card.total if card else None,
        free=report.free if report else _free_outside_pool(case, card),
        others=card.others if card else None,
        library=library,
        requested=getattr(first, "requested", None),
    )
    if card and card.job_processes > 1 and card.free < card.headroom:
        return replace(figures, cause="gpu-busy", siblings=card.job_processes, grade="specific")
    if (card and card.is_shared and card.safe_fraction() < 0.1) or _has_tiny_pool(case):
        return replace(figures, cause="gpu-busy", grade="specific", alternatives=("no-headroom",))
    if sure:
        return _by_framework(case, figures)
    if figures.free is not None and not _is_plenty(figures.free, figures.total or 0):
        return figures
    if figures.free is not None or _points_to_versions(case, unsure):
        confidence: Confidence = "likely" if report or (card and card.saw_job) else "possible"
        return replace(
            figures, cause=mismatch, confidence=confidence, alternatives=("no-headroom",)
        )
    if not any(isinstance(event, ev.HandleFailed) for event in unsure):
        return replace(figures, confidence="possible")
    return figures


def _says_memory(case: Case) -> list[ev.Event]:
    errors = [e for e in case.cuda("OUT_OF_MEMORY") if e.form in ("kernel", "graph", "nccl")]
    if not case.has(ev.PoolExhausted, ev.HostAllocationFailed, ev.AllocationRefused):
        errors += [e for e in case.cuda("OUT_OF_MEMORY") if e.form == "other" and not e.is_routine]
    return [
        *(e for e in case.all(ev.HandleFailed) if (e.status or "").endswith(ALLOCATION_STATUSES)),
        *errors,
        *case.all(ev.NcclAllocationFailed),
        *case.all(ev.ConstantAllocationFailed),
        *(event for event in case.all(ev.GraphFailed) if event.form == "memory"),
        *case.library(*ALLOCATION_STATUSES),
    ]


def _may_be_memory(case: Case) -> list[ev.Event]:
    """The handle failures, or failing those, the errors that usually follow from one."""
    handles: list[ev.Event] = [
        event for event in case.all(ev.HandleFailed) if event.status in AMBIGUOUS_STATUSES
    ]
    calls = [
        e
        for e in case.library("NOT_INITIALIZED", "INTERNAL_ERROR")
        if e.status in AMBIGUOUS_STATUSES
    ]
    no_algorithm = [e for e in case.all(ev.AutotuneFailed) if e.form == "no_algorithm"]
    return handles or [
        *calls,
        *case.all(ev.LibraryUnavailable),
        *(no_algorithm if case.framework == "tensorflow" else ()),
        *(e for e in case.library("EXECUTION_FAILED") if getattr(e, "library", None) == "cuDNN"),
        *(
            ()
            if case.has(ev.CudaError)
            else (e for e in case.all(ev.NcclFailed) if e.form == "cuda")
        ),
    ]


def _library(event: ev.Event) -> str | None:
    if isinstance(event, ev.HandleFailed | ev.LibraryError):
        return event.library
    if isinstance(event, ev.LibraryUnavailable):
        return LIBRARY_NAMES.get(event.form, "cuDNN")
    if isinstance(event, ev.CudnnReason | ev.AutotuneFailed):
        return "cuDNN"
    is_nccl = isinstance(event, ev.CudaError) and event.form == "nccl"
    return "NCCL" if is_nccl or isinstance(event, ev.NcclAllocationFailed | ev.NcclFailed) else None


def _free_outside_pool(case: Case, card: Card | None) -> int | None:
    """As measured, or as JAX's settings imply where no sample caught its pool."""
    if card is None:
        return None
    has_pool = case.jax_pool.preallocates and case.env.get(ALLOCATOR, "").lower() != "platform"
    if case.framework == "jax" and has_pool:
        pool = int(min(case.jax_pool.fraction, 1) * card.total)
        return max(0, min(card.free, card.total - card.others - pool - CONTEXT))
    takes_all = case.framework == "tensorflow" and case.env.get(ALLOW_GROWTH) != "true"
    if card.job > card.total / 2 or (card.saw_job and not takes_all):
        return card.free
    return None


def _is_plenty(free: int, total: int) -> bool:
    least, share = PLENTY_ON_A_SMALL_CARD
    return free >= PLENTY or (free >= least and free >= share * total)


def _has_tiny_pool(case: Case) -> bool:
    return any(event.size < TINY_POOL for event in case.all(ev.PoolCreated))


def _points_to_versions(case: Case, evidence: list[ev.Event]) -> bool:
    """Failures that, with nothing known of the memory, are more often the wrong library."""
    if _library(evidence[0]) in ("cuSOLVER", "cuSPARSE"):
        return True
    did_not_run = getattr(evidence[0], "status", None) == "EXECUTION_FAILED"
    if case.framework == "pytorch" and (did_not_run or _library(evidence[0]) == "cuFFT"):
        return True
    follow_ups = {event.form for event in case.all(ev.LibraryUnavailable)}
    libraries = {_library(event) for event in evidence}
    is_jax = case.framework in ("jax", None)
    return "cudnn" in follow_ups and libraries == {"cuDNN"} and is_jax


def _by_framework(case: Case, figures: Shortage) -> Shortage:
    """PyTorch takes memory as it goes, so a bare failure usually met a GPU that was full."""
    is_bare = figures.library is None and case.framework == "pytorch"
    if is_bare and not (figures.card and figures.card.job > figures.card.others):
        return replace(figures, cause="gpu-busy", alternatives=("no-headroom",))
    return figures
