"""Choose the fixes for `workload-too-large`, by how much is missing and what takes the memory."""

import math
import re
from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool, variables
from logdoctor.sdk import Advice, Case, events, remedies

# XLA requests all of a program's temporaries at once, so a request counts as a single array only if
# it is this many times the device's memory.
XLA_SINGLE_ARRAY_FACTOR = 4
DEFAULT_UNIFIED_FRACTION = 4  # times the device's memory, if the job's need is unknown
NEAR_MISS_SHARE = 0.04  # of the card, cached but unused; even a full cache has 1-2% unused
REMAT_TARGET_SHARE = 0.7125  # rematerialization aims at 95% of the default pool
MIN_ATTENTION_LENGTH = 1024
MAX_SPILL_BYTES = 100 * pool.GIB  # few hosts have more RAM to spare
WIDE_TYPES = ("f64", "c128", "double", "complex128")


def choose_fixes(case: Case, found: Shortage) -> list[Advice | None]:
    capacity, shapes = _capacity(case, found), _largest_shapes(case, found)
    card_size = found.total or gpus.memory_of(case.stack.gpu)
    is_assumed = not card_size and _estimated_card_size(case) is not None
    smaller = remedies.reduce_workload(case, overshoot(case, found), is_assumed=is_assumed)
    if _is_one_huge_array(case, found, capacity):
        times = found.requested / card_size if card_size and found.requested else None
        return [
            Advice("reshape", "fix-code", facts={"times": times}),
            _fused_attention(shapes),
            smaller,
        ]
    if any(getattr(event, "form", None) == "copy" for event in found.evidence):
        return [Advice("stream_input", "reduce-workload")]
    first = _near_miss(case, found) or _less_padding(case, found) or _fix_for_shape(case, shapes)
    first = first or _no_autotuning(case)
    unified = _unified_memory(case, found, capacity)
    if capacity and case.stack.work == "inference":  # inference often has no batch to shrink
        return [first, unified, smaller, _fused_attention(shapes)]
    return [first, smaller, _fused_attention(shapes), unified]


def overshoot(case: Case, found: Shortage) -> float | None:
    """Return the job's need divided by the device's memory, if both are known."""
    capacity = _capacity(case, found)
    return found.need / capacity if found.need and capacity else None


def _capacity(case: Case, found: Shortage) -> int | None:
    return found.total or _estimated_card_size(case) or found.limit


def _estimated_card_size(case: Case) -> int | None:
    """Estimate the size from the GPU's name or XLA's target. It is too rough to report."""
    targets = [event.limit for event in case.all(events.Rematerialization) if event.limit > 0]
    by_name = gpus.memory_of(case.stack.gpu)
    return by_name or (int(max(targets) / REMAT_TARGET_SHARE) if targets else None)


def _is_one_huge_array(case: Case, found: Shortage, capacity: int | None) -> bool:
    if any(getattr(event, "form", None) == "single" for event in found.evidence):
        return True
    times = XLA_SINGLE_ARRAY_FACTOR if case.stack.may_use_xla and not found.is_exact else 1
    return (found.requested or 0) > min(
        times * (capacity or gpus.MAX_MEMORY_BYTES), gpus.MAX_MEMORY_BYTES
    )


def _largest_shapes(case: Case, found: Shortage) -> list[str]:
    """Return the shape of the array that failed, then those of XLA's largest buffers."""
    raised = [event for event in found.evidence if isinstance(event, events.PoolExhausted)]
    failed = [f"{event.dtype}{event.shape}" for event in raised if event.shape]
    dumps = case.all(events.PeakBuffers)
    largest = dumps[-1].shapes if dumps else ()
    return [*failed[-1:], *largest]


def _dimensions(shape: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", shape.partition("[")[2])))


def _less_padding(case: Case, found: Shortage) -> Advice | None:
    """Suggest less TPU padding, if that alone would make the job fit."""
    padding = max((event.total - event.size for event in case.all(events.PaddedMemory)), default=0)
    if not (found.need and found.total and padding > found.need - found.total > 0):
        return None
    return Advice("less_padding", "fix-code", facts={"padding": padding})


def _fix_for_shape(case: Case, shapes: list[str]) -> Advice | None:
    if not shapes:
        return None
    if shapes[0].lstrip("(").startswith(WIDE_TYPES):
        return Advice("single_precision", "reduce-workload", facts={"shape": shapes[0]})
    dimensions = _dimensions(shapes[0])
    if len(dimensions) >= 4 and dimensions[0] == 1 and not case.has(events.PeakBuffers):
        return Advice("tile", "reduce-workload", facts={"shape": dimensions})
    return None


def _fused_attention(shapes: list[str]) -> Advice | None:
    """Suggest fused attention if a large buffer looks like a batch of square attention matrices."""
    for shape in shapes[:3]:
        dimensions = _dimensions(shape)
        if len(dimensions) < 3:
            continue
        *batch, rows, columns = dimensions
        if rows == columns >= MIN_ATTENTION_LENGTH and any(batch) and rows not in batch:
            return Advice("fused_attention", "fix-code", facts={"shape": shape})
    return None


def _near_miss(case: Case, found: Shortage) -> Advice | None:
    """Suggest an allocator setting, if the figures show that it would free enough."""
    if case.stack.is_on("metal") and found.limit and found.in_use:
        return Advice("lift_metal_limit", env={"PYTORCH_MPS_HIGH_WATERMARK_RATIO": "0.0"})
    if not (found.is_exact and found.total) or case.stack.server:
        return None
    unused = (found.pool or 0) - (found.in_use or 0)
    would_fit = unused + (found.free or 0) > (found.requested or 0)
    setting = remedies.defragment(case)
    if not (setting and would_fit and unused > NEAR_MISS_SHARE * found.total):
        return None
    return replace(setting, name="near_miss", facts={"unused": unused})


def _unified_memory(case: Case, found: Shortage, capacity: int | None) -> Advice | None:
    """Suggest paging to host RAM. It is too slow for training, and WSL and Windows lack it."""
    stack, need = case.stack, found.need or 0
    is_offered = stack.runs("jax") and stack.allows(["cuda"]) and stack.system in ("linux", None)
    if not is_offered or stack.work == "training" or variables.UNIFIED_MEMORY in case.env:
        return None
    may_help = 0 < need - capacity <= MAX_SPILL_BYTES if capacity else stack.work == "inference"
    if not may_help:
        return None
    # The inputs come on top of what the log shows.
    fraction = math.ceil(need / capacity) + 1 if capacity else DEFAULT_UNIFIED_FRACTION
    change = remedies.fraction_change(case, fraction)
    change |= {variables.UNIFIED_MEMORY: "1", variables.PREALLOCATE: "false"}
    return Advice("unified_memory", env=change, keeps_results=False, facts={"fraction": fraction})


def _no_autotuning(case: Case) -> Advice | None:
    if not case.messages("work_sign__compiling") or case.has(events.DeviceFull, events.PeakBuffers):
        return None
    return remedies.add_flag(case, "no_autotuning", "--xla_gpu_autotune_level=0")
