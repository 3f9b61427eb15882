"""Choose the fixes for `workload-too-large`, by what the job was doing and what took the memory."""

import math
import re
from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.analysis.sizing import REMAT_TARGET_SHARE, share_that_fits
from logdoctor.data import gpus, pool, variables
from logdoctor.sdk import Advice, Case, events, remedies

# XLA requests all of a program's temporaries at once, so a request counts as a single array only if
# it is this many times the device's memory.
XLA_SINGLE_ARRAY_FACTOR = 4
DEFAULT_UNIFIED_FRACTION = 4  # times the device's memory, if the job's need is unknown
NEAR_MISS_SHARE = 0.04  # of the card, cached but unused; even a full cache has 1-2% unused
MIN_ATTENTION_LENGTH = 1024
MIN_FLATTENED_FEATURES = 50_000  # the inputs of a dense layer, or the rows of an embedding
MAX_SPILL_BYTES = 100 * pool.GIB  # few hosts have more RAM to spare
MAX_LOW_VRAM_BYTES = 4 * pool.GIB
WIDE_TYPES = ("f64", "c128", "double", "complex128")
# Stages of a PyTorch job that have a `fix_stage` block, most specific first.
STAGES_WITHOUT_BATCH = ("checkpoint", "optimizer", "predictions")
STAGES = (*STAGES_WITHOUT_BATCH, "attention", "decoding")


def choose_fixes(case: Case, found: Shortage) -> list[Advice | None]:
    if _has_form(found, "copy"):
        return [Advice("stream_input", "reduce-workload")]
    if _has_form(found, "weights"):
        return [Advice("smaller_model", "reduce-workload")]
    shapes = _largest_shapes(case, found)
    if layer := _smaller_layer(case, shapes):
        return [layer]
    smaller = remedies.reduce_workload(case, found)
    if case.stack.server and case.stack.work != "training":
        return [smaller]
    has_batch = smaller.wording == "batch"
    for_stage = _fix_for_stage(case, found)
    if for_stage and for_stage.wording in STAGES_WITHOUT_BATCH:
        return [for_stage]
    if _is_one_huge_array(case, found):
        is_sized = has_batch or smaller.facts.get("lower")
        shrink = smaller if is_sized else _shrink_array(case, found)
        return [for_stage, _fused_attention(shapes), shrink]
    first = for_stage or _less_padding(case, found) or _single_precision(shapes)
    spill = _unified_memory(case, found) or _lift_metal_limit(case, found)
    if spill and has_batch:
        return [first, smaller, spill]
    if first or spill:
        return [first, spill, smaller]
    if smaller.wording in ("loading", "runtime"):
        return [smaller]
    second = _fused_attention(shapes) or _near_miss(case, found) or _no_autotuning(case)
    return [smaller, second or _leaner_model(case)]


def overshoot(case: Case, found: Shortage) -> float | None:
    """Return the job's need divided by the device's memory, if both are known."""
    capacity = _capacity(case, found)
    return found.need / capacity if found.need and capacity else None


def _has_form(found: Shortage, form: str) -> bool:
    return any(getattr(event, "form", None) == form for event in found.evidence)


def _capacity(case: Case, found: Shortage) -> int | None:
    return found.total or _estimated_card_size(case) or found.limit


def _estimated_card_size(case: Case) -> int | None:
    """Estimate the size from the GPU's name or XLA's target. It is too rough to report."""
    targets = [event.limit for event in case.all(events.Rematerialization) if event.limit > 0]
    by_target = max(targets, default=0) / REMAT_TARGET_SHARE / pool.DEFAULT_FRACTION
    return gpus.memory_of(case.stack.gpu) or int(by_target) or None


def _is_one_huge_array(case: Case, found: Shortage) -> bool:
    times = XLA_SINGLE_ARRAY_FACTOR if case.stack.may_use_xla and not found.is_exact else 1
    capacity = _capacity(case, found) or gpus.MAX_MEMORY_BYTES
    is_huge = (found.requested or 0) > min(times * capacity, gpus.MAX_MEMORY_BYTES)
    return is_huge or _has_form(found, "single")


def _shrink_array(case: Case, found: Shortage) -> Advice:
    share = share_that_fits(case, found) if _capacity(case, found) and found.requested else 0
    frames = [raised for raised in case.all(events.Traceback) if raised.file and raised.file_line]
    facts = {"share": math.floor(100 * share) / 100, "frame": frames[-1] if frames else None}
    return Advice("shrink_array", "reduce-workload", facts=facts)


def _fix_for_stage(case: Case, found: Shortage) -> Advice | None:
    if not case.stack.runs("pytorch"):
        return None
    for stage in STAGES:
        if remedies.is_in_stage(case, stage):
            return Advice("stage", "reduce-workload", wording=stage)
    # Keeping models in host RAM frees memory, but cannot make room for one oversized array.
    may_offload = case.stack.work != "training" and case.stack.allows(remedies.POOLED_PLATFORMS)
    return _offload(case, found) if may_offload and not _is_one_huge_array(case, found) else None


def _offload(case: Case, found: Shortage) -> Advice | None:
    """Suggest keeping the idle parts of a diffusion model in host RAM, unless the job does."""
    if remedies.is_in_stage(case, "offloaded"):
        return None
    if remedies.is_in_stage(case, "web_ui"):
        is_tiny = found.total is not None and found.total <= MAX_LOW_VRAM_BYTES
        is_low = is_tiny or remedies.is_in_stage(case, "partly_offloaded")
        return Advice("stage", "reduce-workload", wording="web_ui", facts={"is_low": is_low})
    if remedies.is_in_stage(case, "pipeline"):
        return Advice("stage", "reduce-workload", wording="pipeline")
    return None


def _leaner_model(case: Case) -> Advice | None:
    framework = case.stack.framework
    if framework is None or remedies.is_in_stage(case, "evaluation"):
        return None
    is_training = case.stack.work != "inference"
    tips = framework.training_memory_tips if is_training else framework.inference_memory_tips
    assumption = "" if case.stack.work in ("training", "inference") else "the job is training"
    return Advice("leaner_model", "reduce-workload", facts={"tips": tips}, assumption=assumption)


def _largest_shapes(case: Case, found: Shortage) -> list[str]:
    """Return the shape of the array that failed, then those of XLA's largest buffers."""
    raised = [event for event in found.evidence if isinstance(event, events.PoolExhausted)]
    failed = [f"{event.dtype or ''}{event.shape}" for event in raised if event.shape]
    dumps = case.all(events.PeakBuffers)
    largest = dumps[-1].shapes if dumps else ()
    return [*failed[-1:], *largest]


def _dimensions(shape: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", shape.partition("[")[2])))


def _smaller_layer(case: Case, shapes: list[str]) -> Advice | None:
    """Suggest a smaller layer, if its weights failed while they were being created."""
    dimensions = _dimensions(shapes[0]) if shapes else []
    if not (len(dimensions) == 2 and remedies.is_in_stage(case, "layer")):
        return None
    if dimensions[0] < MIN_FLATTENED_FEATURES:
        return None
    return Advice("smaller_layer", "reduce-workload", facts={"shape": dimensions})


def _less_padding(case: Case, found: Shortage) -> Advice | None:
    """Suggest less TPU padding, if that alone would make the job fit."""
    padding = max((event.total - event.size for event in case.all(events.PaddedMemory)), default=0)
    if not (found.need and found.total and padding > found.need - found.total > 0):
        return None
    return Advice("less_padding", "fix-code", facts={"padding": padding})


def _single_precision(shapes: list[str]) -> Advice | None:
    if not (shapes and shapes[0].lstrip("(").startswith(WIDE_TYPES)):
        return None
    return Advice("single_precision", "reduce-workload", facts={"shape": shapes[0]})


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


def _lift_metal_limit(case: Case, found: Shortage) -> Advice | None:
    if not (case.stack.is_on("metal") and found.limit and found.in_use):
        return None
    return Advice("lift_metal_limit", env={"PYTORCH_MPS_HIGH_WATERMARK_RATIO": "0.0"})


def _near_miss(case: Case, found: Shortage) -> Advice | None:
    """Suggest an allocator setting, if the figures show that it would free enough."""
    if not (found.is_exact and found.total):
        return None
    unused = (found.pool or 0) - (found.in_use or 0)
    would_fit = unused + (found.free or 0) > (found.requested or 0)
    setting = remedies.defragment(case)
    if not (setting and would_fit and unused > NEAR_MISS_SHARE * found.total):
        return None
    return replace(setting, name="near_miss", facts={"unused": unused})


def _unified_memory(case: Case, found: Shortage) -> Advice | None:
    """Suggest paging to host RAM. It is too slow for training, and WSL and Windows lack it."""
    stack, need, capacity = case.stack, found.need or 0, _capacity(case, found)
    is_offered = stack.runs("jax") and stack.allows(["cuda"]) and stack.system in ("linux", None)
    if not is_offered or stack.work != "inference" or variables.UNIFIED_MEMORY in case.env:
        return None
    if capacity and not 0 < need - capacity <= MAX_SPILL_BYTES:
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
