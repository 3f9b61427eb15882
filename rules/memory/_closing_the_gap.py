"""What can make a job fit, by how far it is from fitting and by what takes the room."""

import math
import re
from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool, variables
from logdoctor.sdk import Advice, Case, events, remedies

# XLA asks for all of a program's temporaries at once, so only a far larger request is one array.
MANY_TIMES = 4
NEAR_MISS_SHARE = 0.04  # of the card, cached and unused; a full cache has a percent or two
TARGET_SHARE_OF_CARD = 0.7125  # rematerialization aims at 95% of the default pool
LONG_SEQUENCE = 1024
MOST_SPILLED = 100 * pool.GIB  # few hosts have more RAM to spare
WIDE_TYPES = ("f64", "c128", "double", "complex128")


def fixes(case: Case, found: Shortage) -> list[Advice | None]:
    room, shapes = _room(case, found), _shapes(case, found)
    card_size = found.total or gpus.memory_of(case.stack.gpu)
    is_assumed = not card_size and _card_by_compiler(case) is not None
    smaller = remedies.reduce_workload(case, overshoot(case, found), is_assumed=is_assumed)
    if _is_one_array(case, found, room):
        times = found.requested / card_size if card_size and found.requested else None
        return [Advice("reshape", "fix-code", facts={"times": times}), _attention(shapes), smaller]
    if any(getattr(event, "form", None) == "copy" for event in found.evidence):
        return [Advice("stream_input", "reduce-workload")]
    first = _near_miss(case, found) or _less_padding(case, found) or _by_shape(case, shapes)
    first = first or _lighter_compiling(case)
    unified = _unified_memory(case, found, room)
    if room and case.stack.work == "inference":  # where there is often no batch to shrink
        return [first, unified, smaller, _attention(shapes)]
    return [first, smaller, _attention(shapes), unified]


def overshoot(case: Case, found: Shortage) -> float | None:
    """How many times the job needs what the device has."""
    room = _room(case, found)
    return found.need / room if found.need and room else None


def _room(case: Case, found: Shortage) -> int | None:
    return found.total or _card_by_compiler(case) or found.limit


def _card_by_compiler(case: Case) -> int | None:
    """Good enough to choose a fix by. The report does not give it as the card's size."""
    targets = [each.limit for each in case.all(events.Rematerialization) if each.limit > 0]
    by_name = gpus.memory_of(case.stack.gpu)
    return by_name or (int(max(targets) / TARGET_SHARE_OF_CARD) if targets else None)


def _is_one_array(case: Case, found: Shortage, room: int | None) -> bool:
    if any(getattr(event, "form", None) == "single" for event in found.evidence):
        return True
    times = MANY_TIMES if case.stack.may_use_xla and not found.is_exact else 1
    return (found.requested or 0) > min(times * (room or gpus.LARGEST), gpus.LARGEST)


def _shapes(case: Case, found: Shortage) -> list[str]:
    """Of the array that failed, or of the largest buffers."""
    raised = [each for each in found.evidence if isinstance(each, events.PoolExhausted)]
    failed = [f"{each.dtype}{each.shape}" for each in raised if each.shape]
    return failed[-1:] + [
        shape for dump in case.all(events.PeakBuffers)[-1:] for shape in dump.shapes
    ]


def _dimensions(shape: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", shape.partition("[")[2])))


def _less_padding(case: Case, found: Shortage) -> Advice | None:
    """If that alone would close the gap."""
    padding = max((each.total - each.size for each in case.all(events.PaddedMemory)), default=0)
    if not (found.need and found.total and padding > found.need - found.total > 0):
        return None
    return Advice("less_padding", "fix-code", facts={"padding": padding})


def _by_shape(case: Case, shapes: list[str]) -> Advice | None:
    if not shapes:
        return None
    if shapes[0].lstrip("(").startswith(WIDE_TYPES):
        return Advice("single_precision", "reduce-workload", facts={"shape": shapes[0]})
    dimensions = _dimensions(shapes[0])
    if len(dimensions) >= 4 and dimensions[0] == 1 and not case.has(events.PeakBuffers):
        return Advice("tile", "reduce-workload", facts={"shape": dimensions})
    return None


def _attention(shapes: list[str]) -> Advice | None:
    for shape in shapes[:3]:
        *batch, rows, columns = [0, 0, *_dimensions(shape)]
        if rows == columns >= LONG_SEQUENCE and any(batch) and rows not in batch:
            return Advice("fused_attention", "fix-code", facts={"shape": shape})
    return None


def _near_miss(case: Case, found: Shortage) -> Advice | None:
    """A setting, where the figures show that it frees enough."""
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


def _unified_memory(case: Case, found: Shortage, room: int | None) -> Advice | None:
    """It pages to the host's RAM, which is too slow for training. WSL and Windows lack it."""
    stack, need = case.stack, found.need or 0
    is_offered = stack.runs("jax") and stack.allows(["cuda"]) and stack.system in ("linux", None)
    if not is_offered or stack.work == "training" or variables.UNIFIED_MEMORY in case.env:
        return None
    if not (0 < need - room <= MOST_SPILLED if room else stack.work == "inference"):
        return None
    # The inputs come on top of what the log shows.
    fraction = math.ceil(need / room) + 1 if room else MANY_TIMES
    change = remedies.fraction_change(case, fraction)
    change |= {variables.UNIFIED_MEMORY: "1", variables.PREALLOCATE: "false"}
    return Advice("unified_memory", env=change, keeps_results=False, facts={"fraction": fraction})


def _lighter_compiling(case: Case) -> Advice | None:
    if not case.messages("work_sign__compiling") or case.has(events.DeviceFull, events.PeakBuffers):
        return None
    return remedies.add_flag(case, "no_autotuning", "--xla_gpu_autotune_level=0")
