"""Another framework in the same process, a competitor, holds the memory that the job needed."""

from dataclasses import replace

from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.shortage import Shortage
from logdoctor.data import pool, variables
from logdoctor.data.profiles import FRAMEWORKS, RUNTIMES, FrameworkProfile
from logdoctor.sdk import Advice, Case, Verdict, events, shortage

from ._xla_pool import SIZE_TOLERANCE, pool_after_back_off

READS = ("_classifier",)
APPLIES_TO = ("cuda", "rocm")

# The share of the card that makes a competitor the cause, if it reports that size itself.
MIN_REPORTED_SHARE = 0.05
# The same, if the memory is merely not in the failed framework's pool. This is higher because
# NCCL's buffers, CUDA graphs and kernels can take a tenth of the card.
MIN_UNACCOUNTED_SHARE = 0.2
DISPLAY_NAMES: dict[str, str] = {profile.id: profile.name for profile in FRAMEWORKS.values()}
DISPLAY_NAMES["cupy"] = RUNTIMES["cupy"].name


def claim(case: Case, found: Shortage) -> Shortage | None:
    """Claim a shortage if the same process holds much memory outside the failed pool."""
    card = found.card
    if (
        found.place not in ("pool", "outside")
        or case.stack.server
        or _is_unrelated_to_competitor(case, found)
    ):
        return None
    total = found.total or (card.total if card else 0)
    if (card and card.job_processes > 1) or (total and (found.requested or 0) > total):
        return None
    held = _held_by_competitors(case, found)
    if held is not None and held < (found.others or 0):
        return None  # other processes hold more
    is_much_unaccounted = (held or 0) > max(pool.MAX_OVERHEAD_BYTES, MIN_UNACCOUNTED_SHARE * total)
    if _known_competitors(case, total) or is_much_unaccounted:
        return found.with_cause(
            "competing-pools", "likely", ["workload-too-large"], grade="specific"
        )
    return None


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "competing-pools")
    if found is None:
        return None
    failed, card = failed_framework(case), found.card
    known = _known_competitors(case, found.total or (card.total if card else 0))
    held = _held_by_competitors(case, found)
    candidates = known or _possible_competitors(case, failed, held or 0, card)
    fixes = [_limit_competitor(case, competitor, is_known=bool(known)) for competitor in candidates]
    return found.verdict(
        *fixes,
        Advice("apart", "fix-code"),
        wording=None if known else "unnamed",
        failed=_display_name(case, failed),
        competitors=" and ".join(DISPLAY_NAMES[name] for name in known),
        held=held if held and held > pool.MAX_OVERHEAD_BYTES else None,
    )


def failed_framework(case: Case) -> str | None:
    """Return the id of the framework or library whose allocation failed."""
    runtime = case.stack.runtime
    runtime_failed = runtime is not None and case.has(events.DeviceFull)
    return runtime.id if runtime and runtime_failed else case.stack.framework_id


def _is_unrelated_to_competitor(case: Case, found: Shortage) -> bool:
    """Return True if the framework hit its own limit, or the failure was not about memory."""
    if found.place == "outside":
        free = found.card.free if found.card and found.free is None else found.free
        return free is not None and free > pool.MAX_OVERHEAD_BYTES
    has_whole_pool = found.limit and found.pool and found.pool >= (1 - SIZE_TOLERANCE) * found.limit
    # A pool that takes all free memory is limited to what the other framework left.
    is_measured = (
        found.framework_memory or found.is_exact
    ) and case.stack.pool_style != "everything"
    return bool(has_whole_pool and is_measured) or found.cause == "pool-limit"


def _known_competitors(case: Case, total: int) -> list[str]:
    """Return the other frameworks that hold memory, according to the probe or their log lines."""
    failed, competitors = failed_framework(case), []
    for usage in case.watch.holdings:
        held = usage.reserved or usage.peak or 0
        holds_much = held > MIN_REPORTED_SHARE * total > 0
        took_everything = held and _takes_everything(case, usage.framework)
        if usage.framework != failed and (holds_much or took_everything):
            competitors.append(usage.framework)
    if (
        not case.watch.holdings
        and failed not in (None, "tensorflow")
        and case.messages("pool_created__tensorflow")
        and case.has(events.AllocationRefused)
        and _takes_everything(case, "tensorflow")
    ):
        competitors.append("tensorflow")
    return competitors


def _takes_everything(case: Case, framework: str) -> bool:
    profile = FRAMEWORKS.get(framework)
    if not (profile and profile.on_demand and profile.pool_style == "everything"):
        return False
    name, value = profile.on_demand
    return case.env.get(name) != value


def _held_by_competitors(case: Case, found: Shortage) -> int | None:
    """Return the bytes that the process held outside the failed framework's pool."""
    card = found.card
    others = [usage for usage in case.watch.holdings if usage != found.framework_memory]
    if others and all(usage.reserved for usage in others):
        return sum(usage.reserved or 0 for usage in others)
    if found.is_exact:
        sizes = (error.held_by_process for error in case.all(events.TorchOutOfMemory))
        own = next(filter(None, sizes), None)
        return own - (found.pool or 0) if own else None
    if not (card and card.saw_job):
        return None
    if sum(process.owner != "other" for process in card.gpu.processes) > 1:
        return None  # in a container, a process of unknown owner may belong to another job
    if found.framework_memory and found.framework_memory.reserved:
        return card.job - found.framework_memory.reserved
    if case.has(events.DeviceFull):
        return None if found.in_use is None else card.job - found.in_use
    pool_size = pool_after_back_off(case, card.total)
    return None if pool_size is None else card.job - pool_size


def _display_name(case: Case, failed: str | None) -> str:
    runtime = case.stack.runtime
    if runtime and runtime.id == failed:
        return runtime.name
    return DISPLAY_NAMES.get(failed or "", "the job")


def _possible_competitors(
    case: Case, failed: str | None, held: int, card: Card | None
) -> list[str]:
    """Return the frameworks that the log shows, then others that may be installed, best first."""
    packages = case.machine.packages
    possible = [
        profile
        for profile in FRAMEWORKS.values()
        if not (case.machine.packages_are_complete and packages.keys().isdisjoint(profile.packages))
    ]

    def rank(profile: FrameworkProfile) -> int:
        """Return 0 if its usual pool size matches, 2 if not, and 1 if any size is possible."""
        if profile.pool_style == "cache" or card is None:
            return 1
        if profile.pool_style == "everything":
            return 0 if card.free < pool.MAX_OVERHEAD_BYTES else 2
        return 0 if abs(held - case.jax_pool.fraction * card.total) < pool.MAX_OVERHEAD_BYTES else 2

    shown = [sign.form for sign in case.all(events.FrameworkSign) if sign.form in FRAMEWORKS]
    likeliest = [profile.id for profile in sorted(possible, key=rank)]
    return [name for name in dict.fromkeys([*shown, *likeliest]) if name != failed]


def _limit_competitor(case: Case, competitor: str, *, is_known: bool) -> Advice | None:
    facts = {"competitor": DISPLAY_NAMES[competitor], "is_known": is_known}
    advice = Advice("make_room", "fix-code", facts=facts, wording=competitor)
    profile = FRAMEWORKS.get(competitor)
    if not (profile and profile.on_demand):
        return advice
    name, value = profile.on_demand
    if case.env.get(name) == value:
        return None
    action = "hide-gpu-from-tf" if name == variables.ALLOW_GROWTH else "set-env"
    return replace(advice, action=action, env={name: value}, keeps_results=is_known)
