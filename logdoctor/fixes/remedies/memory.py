"""Fixes for a shortage of GPU memory: resize the pool, change the allocator, or use another GPU."""

from __future__ import annotations

from dataclasses import replace

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.verdict import Advice
from logdoctor.data import pool, versions
from logdoctor.data.eras import Era
from logdoctor.data.variables import (
    ALLOW_GROWTH,
    NEW_FRACTION,
    OLD_FRACTION,
    PREALLOCATE,
    VISIBLE_DEVICES,
    first_release_for,
    torch_allocator_name,
)
from logdoctor.environment.devices import selector
from logdoctor.environment.stack import Stack

MIN_FRACTION = 0.02
POOLED_PLATFORMS = ("cuda", "rocm")  # where the allocator's variables are read
JAX_POOL = ("jax", *POOLED_PLATFORMS)
SHARED_PLATFORMS = ("cuda", "rocm")  # where two processes can hold memory on one device
IDLE_BELOW_BYTES = 256 * pool.MIB  # less than a CUDA context, so only a display or the driver
MAX_SPLIT = "max_split_size_mb:128"


def fraction_change(case: Case, fraction: float) -> dict[str, str | None]:
    """Return the changes to variables that set JAX's memory fraction.

    The variable has two names, and JAX falls back to the CPU if both are set. The old name works
    in every version.
    """
    value = f"{fraction:.2f}"
    if case.env.get(NEW_FRACTION) and pool.reads_new_fraction(case.jaxlib):
        return ({OLD_FRACTION: None} if OLD_FRACTION in case.env else {}) | {NEW_FRACTION: value}
    is_known = case.machine.env_is_complete or OLD_FRACTION in case.env
    is_clear = is_known and NEW_FRACTION not in case.env
    return ({} if is_clear else {NEW_FRACTION: None}) | {OLD_FRACTION: value}


def set_fraction(case: Case, name: str, fraction: float) -> Advice:
    return Advice(name, env=fraction_change(case, fraction), applies_to=JAX_POOL)


def fit_pool(case: Case, card: Card, processes: int | None = None) -> Advice | None:
    """Give JAX the largest pool that leaves headroom on this card."""
    fraction, sharing = card.safe_fraction(processes), processes or max(1, card.job_processes)
    if fraction < MIN_FRACTION or not case.jax_pool.exists:
        return None
    facts = {"card": card, "fraction": fraction, "sharing": sharing}
    advice = set_fraction(case, "fit_pool", fraction)
    return replace(advice, facts=facts, wording="shared" if sharing > 1 else None)


def take_memory_on_demand(case: Case) -> Advice | None:
    """Turn off preallocation in every possible framework. Each ignores the others' variables."""
    ignores_variable = str(case.jaxlib) in ("0.4.22", "0.4.23")
    if ignores_variable or not case.reserves_at_start:
        return None
    env = dict(profile.on_demand for profile in case.stack.candidates if profile.on_demand)
    if list(env) == [ALLOW_GROWTH]:
        return Advice("allow_growth", "memory-growth", env, applies_to=POOLED_PLATFORMS)
    facts = {"is_jax": case.stack.runs("jax")}
    return Advice("no_preallocation", env=env, facts=facts, applies_to=POOLED_PLATFORMS)


def preallocate(case: Case) -> Advice | None:
    is_on = case.knows(PREALLOCATE) and case.jax_pool.preallocates
    if is_on or not (case.stack.may_run("jax") and case.jax_pool.exists):
        return None
    return Advice("preallocate", env={PREALLOCATE: "true"}, applies_to=JAX_POOL)


def defragment(case: Case) -> Advice | None:
    """Switch to an allocator that maps pages, and so needs no contiguous free block."""
    framework = case.stack.framework
    if framework is None:
        return None
    name, value = framework.paged_allocator
    if framework.pool_style == "cache":
        value = value if _has_expandable_segments(case) else MAX_SPLIT
        advice = _torch_allocator_option(case, torch_allocator_name(case.env), value)
    elif versions.below(case.machine.cuda, "11.2") or case.env.get(name) == value:
        return None
    else:
        advice = Advice("async_allocator", env={name: value}, applies_to=["cuda"])
    since = first_release_for(framework.id, name, value)
    if advice is None or case.stack.era.is_before(since):
        return None
    # A log that shows nothing of its age is most likely recent.
    may_lack_it = case.stack.era != Era() and not case.stack.era.is_from(since)
    assumption = f"{framework.name} is {since} or later"
    return replace(advice, assumption=assumption) if may_lack_it else advice


def _has_expandable_segments(case: Case) -> bool:
    """Return True if the job certainly has them: PyTorch 2.1 or later, with CUDA on Linux."""
    stack = case.stack
    if stack.system in ("windows", "wsl") or not stack.allows(["cuda"]):
        return False
    errors = case.all(ev.TorchOutOfMemory)
    is_wsl = any(error.own != error.held_by_process for error in errors)
    if is_wsl or case.messages("no_expandable_segments_sign"):
        return False
    if stack.system == "linux" and stack.era.is_from("2.1"):
        return True
    # Only those builds list the GPU's processes in their error.
    return any(error.own or error.holders for error in errors)


def _torch_allocator_option(case: Case, name: str, option: str) -> Advice | None:
    key = option.partition(":")[0]
    current = list(filter(None, case.env.get(name, "").split(",")))
    if option in current:
        return None
    value = ",".join([*(other for other in current if not other.startswith(key)), option])
    return Advice("torch_segments", env={name: value}, wording=key, applies_to=POOLED_PLATFORMS)


def use_idle_gpus(case: Case, event: ev.Event | None, busy: Card | None) -> Advice | None:
    """Move the job from a busy GPU to idle ones, or to one with much more free memory."""
    is_pinned = VISIBLE_DEVICES in case.env
    if busy is None or busy.gpu.is_mig_instance or (case.machine.scheduler and not is_pinned):
        return None
    chosen = _better_gpus(case, event, busy)
    names = [selector(card.gpu, case.gpus(event), case.env) for card in chosen]
    if not names or None in names:
        return None
    # A multi-GPU job may give different results on fewer GPUs.
    spreads = any(logged.rank is not None for logged in case.events) or len(chosen) > 1
    is_idle = all(map(_is_idle, chosen))
    return Advice(
        "use_idle_gpus",
        "free-gpu",
        env={VISIBLE_DEVICES: ",".join(map(str, names))},
        keeps_results=case.machine.env_is_complete and is_idle and not (is_pinned or spreads),
        facts={
            "chosen": chosen,
            "is_idle": is_idle,
            "is_pinned": is_pinned,
            "is_one": len(chosen) == 1,
        },
    )


def _is_idle(card: Card) -> bool:
    has_user = any(
        holder.used is None or holder.used >= IDLE_BELOW_BYTES for holder in card.holders
    )
    return card.others < IDLE_BELOW_BYTES and not has_user


def _better_gpus(case: Case, event: ev.Event | None, busy: Card) -> list[Card]:
    """Return the idle GPUs that the job can see, or else the GPU with the most free memory.

    Under a scheduler, only the GPUs that it assigned to the job are considered.
    """

    def room(card: Card) -> int:
        return card.total - card.others

    def is_better(card: Card) -> bool:
        is_usable = card.gpu.index != busy.gpu.index and card.gpu.compute_mode != "prohibited"
        is_usable = is_usable and (card.gpu.compute_mode != "exclusive" or _is_idle(card))
        return is_usable and (_is_idle(card) or room(card) > max(card.total / 2, 2 * room(busy)))

    visible = list(filter(is_better, case.cards(event, job_has_started=False)))
    if idle := list(filter(_is_idle, visible)):
        return idle
    everywhere = (case.card_of(gpu, job_has_started=False) for gpu in case.gpus(event))
    offered = visible if case.machine.scheduler else filter(is_better, filter(None, everywhere))
    return sorted(offered, key=room, reverse=True)[:1]


def free_gpu(card: Card | None = None, *, case: Case | None = None) -> Advice:
    """Suggest freeing the GPU, with a command that shows which processes hold it."""
    holders = card.holders if card else ()
    pids = ",".join(str(holder.pid) for holder in holders[:8])
    monitor = (case.stack if case else Stack()).monitor
    command = f"ps -o pid,user,etime,args -p {pids}" if pids else monitor
    return Advice(
        "free_gpu",
        "free-gpu",
        commands=[command] if command else [],
        facts={"holders": holders},
        wording="named" if holders else None,
        applies_to=() if case else ("cuda",),
    )
