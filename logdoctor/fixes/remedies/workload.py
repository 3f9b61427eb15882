"""Fixes that make a job need less memory, in the job's own terms where it shows them."""

from __future__ import annotations

import math

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.options import batch_option, option_of
from logdoctor.analysis.shortage import Shortage
from logdoctor.analysis.sizing import MAX_SHARE, share_that_fits, smaller_value
from logdoctor.analysis.verdict import Advice

SHARE_STEP = 0.1  # by which a model server's share of the GPU is lowered
MODEST_CONTEXT_TOKENS = 4096
MAX_ORDINARY_BATCH = 1024  # a larger one in a shape is usually a whole data set, passed at once
MAX_KERNEL_SIDE = 11
MAX_TRANSPOSED_KERNEL_SIDE = 5  # a last two dimensions of 7 are more often a feature map's


def reduce_workload(case: Case, found: Shortage | None = None) -> Advice:
    """Suggest the likeliest way to need less memory. `found` gives the figures for how much."""
    stack = case.stack
    if stack.server and stack.work != "training":
        return _for_server(case)
    if stack.runtime and stack.runtime.memory_tips and not stack.framework:
        return _advice("runtime")
    if stack.work == "loading":
        return _advice("loading")
    is_evaluating = is_in_stage(case, "evaluation")
    option = batch_option(case, is_evaluating=is_evaluating)
    batch = int(option.value) if option else _batch_in_failed_shape(case)
    share = share_that_fits(case, found, batch) if found else MAX_SHARE
    if batch is None:
        work = "evaluation" if is_evaluating else stack.work
        wording = "inference" if work == "serving" else work
        return _advice(wording, share=_shown(share))
    if option is None:
        share = min(share, MAX_ORDINARY_BATCH / batch)
    lower = smaller_value(batch, share)
    if not lower:
        return _shorter_input(case, option.name if option else None, batch, share * batch)
    is_training = stack.work == "training" and not is_evaluating
    can_accumulate = is_training and batch % lower == 0 and not (option and "envs" in option.key)
    accumulation = option_of(case, "accumulation")
    return _advice(
        "batch",
        name=option.name if option else None,
        is_from_shape=option is None,
        batch=batch,
        lower=lower,
        is_guess=share == MAX_SHARE,
        parts=batch // lower if can_accumulate else None,
        accumulation=accumulation,
    )


def lower_share(case: Case) -> Advice | None:
    """Lower the share of GPU memory that a model server reserves."""
    server = case.stack.server
    if server is None:
        return None
    option = option_of(case, "share")
    present = option.value if option and 0 < option.value <= 1 else None
    lower = min(server.lower_share, max(present - SHARE_STEP, present / 2) if present else 1)
    return Advice("lower_share", "reduce-workload", facts={"present": present, "lower": lower})


def shorter_context(case: Case) -> int:
    """Return a context length to try, where the server does not say how much would fit."""
    option = option_of(case, "context")
    halved = int(option.value) // 2 if option else 0
    return min(halved or MODEST_CONTEXT_TOKENS, MODEST_CONTEXT_TOKENS)


def is_in_stage(case: Case, stage: str) -> bool:
    """Return True if the log shows this stage of work. `grammars/workload.lark` lists them."""
    return bool(case.messages(f"work_stage_sign__{stage}"))


def _advice(wording: str | None, **facts: object) -> Advice:
    return Advice("reduce_workload", "reduce-workload", facts=facts, wording=wording)


def _shown(share: float) -> float | None:
    """Round down to a whole percentage. None stands for a half."""
    return max(1, math.floor(100 * share)) / 100 if share < MAX_SHARE else None


def _for_server(case: Case) -> Advice:
    if case.stack.work == "loading":
        return _advice("server_loading")
    if is_in_stage(case, "profiling"):
        return _advice("server_profiling", context=shorter_context(case))
    return lower_share(case) or _advice("server_loading")


def _shorter_input(case: Case, name: str | None, batch: int, share: float) -> Advice:
    """Shrink each example to this share, since not even one fits."""
    length, share = option_of(case, "length"), min(share, MAX_SHARE)
    return _advice(
        "input",
        name=name,
        batch=batch if batch > 1 else None,
        share=_shown(share),
        length=length,
        lower=smaller_value(int(length.value), share) if length else None,
    )


def _batch_in_failed_shape(case: Case) -> int | None:
    """Return the leading dimension of the array that failed, if it looks like activations."""
    if is_in_stage(case, "dilation"):  # TensorFlow multiplies the batch by the dilation rates
        return None
    shapes = [event.dimensions for event in case.all(ev.PoolExhausted) if event.shape]
    shape = shapes[-1] if shapes else []
    if len(shape) == 3:  # a square one is attention, whose first dimension counts heads too
        is_batch = 1 < shape[0] <= min(shape[1], MAX_ORDINARY_BATCH) and shape[1] != shape[2]
    elif len(shape) > 3:  # a convolution's weights begin or end with the kernel's sides
        is_kernel = shape[0] == shape[1] <= MAX_KERNEL_SIDE
        is_batch = not (is_kernel or shape[-2] == shape[-1] <= MAX_TRANSPOSED_KERNEL_SIDE)
    else:
        is_batch = False
    return shape[0] if is_batch and shape[0] else None
