from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.data import pool
from logdoctor.report import Severity
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

from ._in_pool import room_for_pool

READS = ("_classifier", "tpu_failed__busy")

NOTABLE_SHARE = 0.04  # of the card: more than a desktop's display takes
NOTABLE_SHARE_BESIDE_CACHE = 0.12  # higher, since the job's own context is only estimated there
TINY_POOL = 600 * pool.MIB  # no card is this small, so most of it was taken
TINY_POOL_AT_START = 300 * pool.MIB
SHARE_MARGIN = 0.02  # what others hold moves a little between starts
TOO_LARGE = ("workload-too-large",)


def claim(case: Case, found: Shortage) -> Shortage | None:
    if found.place == "forecast":
        return _before_run(case, found)
    if found.place == "outside":
        return _outside_pool(case, found)
    if found.place != "pool":
        return _before_pool(found)
    if found.is_exact:
        return _beside_cache(found)
    if case.messages("stunted_pool_sign"):
        sharing = found.card.job_processes if found.card else 0
        return found.named(
            "gpu-busy", alternatives=["competing-pools"], siblings=sharing * (sharing > 1)
        )
    busy = _beside_pool(case, found) if found.total else _by_small_pool(case, found)
    if busy is None and found.held_outside:
        return found.named("gpu-busy", alternatives=["competing-pools", *TOO_LARGE])
    return busy


def _before_run(case: Case, found: Shortage) -> Shortage | None:
    card = found.card
    if not (card and card.is_shared and card.free < card.headroom):
        return None
    is_only = all(each.free < each.headroom for each in case.cards())
    # A framework that takes all that is free does so on every GPU that it can see.
    severity: Severity = "error" if is_only or case.stack.pool_style == "everything" else "warning"
    return found.named("gpu-busy", "certain", severity=severity)


def _before_pool(found: Shortage) -> Shortage:
    """The job had taken nothing yet, so something else had."""
    card = found.card
    siblings = card.job_processes + 1 if card and card.job > card.others else 0
    if card and card.free < card.headroom:
        return found.named("gpu-busy", "certain", siblings=siblings)
    return found.named(
        "gpu-busy", "possible" if card else "likely", ["host-oom"], siblings=siblings
    )


def _outside_pool(case: Case, found: Shortage) -> Shortage | None:
    card = found.card
    busy = found.named("gpu-busy", alternatives=["no-headroom"], grade="specific")
    if card and card.job_processes > 1 and card.free < card.headroom:
        return busy.named("gpu-busy", alternatives=["no-headroom"], siblings=card.job_processes)
    if card and card.is_shared and card.safe_fraction() < 0.1:
        return busy
    if any(event.size < TINY_POOL_AT_START for event in case.all(events.PoolCreated)):
        return busy
    # A cache takes memory as it goes, so a failure of CUDA itself usually met a GPU that was full.
    is_bare = found.grade == "specific" and found.library is None
    is_jobs_own = card is not None and card.job > card.others
    return busy if is_bare and case.stack.pool_style == "cache" and not is_jobs_own else None


def _beside_cache(found: Shortage) -> Shortage | None:
    met_own_cap = found.limit and (found.free or 0) > (found.requested or 0)
    if met_own_cap or (found.others or 0) <= NOTABLE_SHARE_BESIDE_CACHE * (found.total or 0):
        return None
    sizes = next(filter(None, (getattr(each, "holders", ()) for each in found.evidence)), ())
    equals = max((sum(abs(a - b) <= a / 20 for b in sizes) for a in sizes), default=0)
    return found.named("gpu-busy", alternatives=TOO_LARGE, siblings=equals + 1 if equals > 2 else 0)


def _beside_pool(case: Case, found: Shortage) -> Shortage | None:
    card, room = found.card, room_for_pool(case, found)
    if card and card.job_processes > 1 and card.free < (found.requested or 0) + card.headroom:
        return found.named("gpu-busy", alternatives=TOO_LARGE, siblings=card.job_processes)
    if (found.others or 0) <= NOTABLE_SHARE * (found.total or 0):
        return None
    limit = found.limit or room
    is_stunted = (found.pool or limit) < 0.97 * limit
    took_all_at_once = case.stack.pool_style == "share" and case.reserves_at_start
    if (found.need or 0) > room or (is_stunted and (took_all_at_once or _was_refused(found))):
        return found.named("gpu-busy", alternatives=TOO_LARGE)
    return None


def _by_small_pool(case: Case, found: Shortage) -> Shortage | None:
    is_tiny = found.limit is not None and 0 < found.limit < TINY_POOL
    if is_tiny or case.has(events.PoolShortfall) or _was_refused(found):
        return found.named("gpu-busy", alternatives=TOO_LARGE)
    return None


def _was_refused(found: Shortage) -> bool:
    """Whether the limit left room for the request, so that the driver must have refused it."""
    return bool(
        found.limit and found.pool and found.limit - found.pool >= (found.requested or found.limit)
    )


def diagnose(case: Case) -> Verdict | None:
    if held := case.messages("tpu_failed__busy"):
        return _tpu_in_use(held)
    found = shortage(case, "gpu-busy")
    if found is None:
        return None
    if found.siblings:
        return found.verdict(*_share_between_siblings(case, found), wording="siblings")
    card = found.card
    free, is_bare = remedies.free_gpu(card, case=case), found.place == "outside" and card is None
    fits = card and found.need and found.need <= card.safe_fraction() * card.total
    fits = fits and _sign(found) != "refused"  # then the card does not show who held it
    return found.verdict(
        _smaller_share(case),
        remedies.take_memory_on_demand(case) if case.messages("stunted_pool_sign") else None,
        remedies.use_idle_gpus(case, next(iter(found.evidence), None), card),
        remedies.fit_pool(case, card) if card and fits else None,
        replace(free, name="free_or_shrink") if is_bare else free,
        remedies.reduce_workload(case) if found.place == "pool" else None,
        wording=found.place if found.place in ("forecast", "context") else None,
        sign=_sign(found),
        has_room=found.confidence == "possible",
    )


def _tpu_in_use(held: list[events.GenericEvent]) -> Verdict:
    pid = next((each.fields["pid"] for each in held if "pid" in each.fields), None)
    find = f"ps -o pid,user,etime,args -p {pid}" if pid else "sudo lsof -w /dev/accel* /dev/vfio/*"
    return Verdict(
        "error",
        "certain" if pid else "likely",
        held,
        [
            Advice("free_tpu", "free-gpu", commands=[find], facts={"pid": pid}),
            Advice("stale_lock", "free-gpu", commands=["sudo rm -f /tmp/libtpu_lockfile"]),
        ],
        alternatives=["no-device"],
        explains=["cpu-only-build", "cpu-fallback"],
        wording="tpu",
    )


def _smaller_share(case: Case) -> Advice | None:
    """For a server that found most of the GPU free, and only asked for a little more."""
    for event in case.all(events.MemoryTaken):
        if event.free_gibibytes and event.total and case.stack.server:
            free = event.free_gibibytes * pool.GIB / event.total
            share = int(100 * free) / 100 - SHARE_MARGIN
            facts = {"share": f"{share:.2f}"}
            return Advice("smaller_share", "reduce-workload", facts=facts) if free > 0.5 else None
    return None


def _sign(found: Shortage) -> str | None:
    """What shows that others had the memory."""
    if found.held_outside and found.held_outside > (found.others or 0):
        return "refused"
    if found.others:
        return "holders"
    if found.pool or found.limit:
        return "small_pool"
    return found.place if found.place == "start" else None


def _share_between_siblings(case: Case, found: Shortage) -> list[Advice | None]:
    card = found.card if case.jax_pool.preallocates else None
    return [
        remedies.take_memory_on_demand(case),
        remedies.fit_pool(case, card, found.siblings) if card else None,
        Advice("one_gpu_per_rank", "one-gpu-per-rank"),
    ]
