from dataclasses import replace

from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.shortage import Shortage
from logdoctor.data import pool, variables
from logdoctor.data.profiles import FRAMEWORKS, RUNTIMES, FrameworkProfile
from logdoctor.sdk import Advice, Case, Verdict, events, shortage

from ._in_pool import SAME_SIZE, pool_after_back_off

READS = ("_classifier",)
APPLIES_TO = ("cuda", "rocm")

NOTABLE_SHARE = 0.05  # of the card, where a framework says that it holds it
# Where it is only memory that the failed framework does not account for, NCCL's buffers, CUDA
# graphs and kernels can come to a tenth of the card.
UNACCOUNTED_SHARE = 0.2
NAMES = {each.id: each.name for each in FRAMEWORKS.values()} | {"cupy": RUNTIMES["cupy"].name}


def victim_of(case: Case) -> str | None:
    """The framework or library whose request failed."""
    runtime = case.stack.runtime
    is_runtimes = runtime is not None and case.has(events.DeviceFull)
    return runtime.id if runtime and is_runtimes else case.stack.framework_id


def claim(case: Case, found: Shortage) -> Shortage | None:
    card = found.card
    if found.place not in ("pool", "outside") or case.stack.server or _had_room(case, found):
        return None
    total = found.total or (card.total if card else 0)
    if (card and card.job_processes > 1) or (total and (found.requested or 0) > total):
        return None
    held = _held_by_rivals(case, found)
    if held is not None and held < (found.others or 0):
        return None  # a neighbour matters more
    if _known_rivals(case, total) or (
        held and held > max(pool.LARGEST_OVERHEAD, UNACCOUNTED_SHARE * total)
    ):
        return found.named("competing-pools", "likely", ["workload-too-large"], grade="specific")
    return None


def _had_room(case: Case, found: Shortage) -> bool:
    """Then the failure was at the victim's own cap, or had nothing to do with memory."""
    free = found.free if found.free is not None else found.card.free if found.card else None
    if found.place == "outside":
        return free is not None and free > pool.LARGEST_OVERHEAD
    has_whole_pool = found.limit and found.pool and found.pool >= (1 - SAME_SIZE) * found.limit
    # A pool that takes all that is free has a limit of whatever a rival left it.
    is_measured = (found.holding or found.is_exact) and case.stack.pool_style != "everything"
    return bool(has_whole_pool and is_measured) or found.cause == "pool-limit"


def _known_rivals(case: Case, total: int) -> list[str]:
    """Those that are known to hold memory, by their own word or by their log lines."""
    victim, rivals = victim_of(case), []
    for each in case.watch.holdings:
        held = each.reserved or each.peak or 0
        if each.framework != victim and (
            held > NOTABLE_SHARE * total > 0 or (held and _takes_everything(case, each.framework))
        ):
            rivals.append(each.framework)
    is_logged = bool(case.messages("pool_created__tensorflow")) and case.has(
        events.AllocationRefused
    )
    if is_logged and victim not in (None, "tensorflow") and not case.watch.holdings:
        rivals += ["tensorflow"] * _takes_everything(case, "tensorflow")
    return rivals


def _takes_everything(case: Case, framework: str) -> bool:
    profile = FRAMEWORKS.get(framework)
    if not (profile and profile.on_demand and profile.pool_style == "everything"):
        return False
    name, value = profile.on_demand
    return case.env.get(name) != value


def _held_by_rivals(case: Case, found: Shortage) -> int | None:
    """What the process held beyond the victim's own pool."""
    card, others = found.card, [each for each in case.watch.holdings if each != found.holding]
    if others and all(each.reserved for each in others):
        return sum(each.reserved or 0 for each in others)
    if found.is_exact:
        own = next(filter(None, (getattr(each, "own", None) for each in found.evidence)), None)
        return own - (found.pool or 0) if own else None
    # In a container, any process of unknown owner may be a neighbour.
    if not (card and card.saw_job) or sum(p.owner != "other" for p in card.gpu.processes) > 1:
        return None
    if found.holding and found.holding.reserved:
        return card.job - found.holding.reserved
    if case.has(events.DeviceFull):
        return None if found.in_use is None else card.job - found.in_use
    pool_size = pool_after_back_off(case, card.total)
    return None if pool_size is None else card.job - pool_size


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "competing-pools")
    if found is None:
        return None
    victim, card = victim_of(case), found.card
    known = _known_rivals(case, found.total or (card.total if card else 0))
    held = _held_by_rivals(case, found)
    suspects = known or _suspects(case, victim, held or 0, card)
    fixes = [_make_room(case, rival, is_known=bool(known)) for rival in suspects]
    return found.verdict(
        *fixes,
        Advice("apart", "fix-code"),
        wording=None if known else "unnamed",
        victim=_name(case, victim),
        rivals=" and ".join(NAMES[each] for each in known),
        held=held if held and held > pool.LARGEST_OVERHEAD else None,
    )


def _name(case: Case, victim: str | None) -> str:
    runtime = case.stack.runtime
    return runtime.name if runtime and runtime.id == victim else NAMES.get(victim or "", "the job")


def _suspects(case: Case, victim: str | None, held: int, card: Card | None) -> list[str]:
    """Those that the log shows, and then the others that are installed or may be."""
    packages = case.machine.packages
    possible = [
        each
        for each in FRAMEWORKS.values()
        if not (case.machine.packages_are_complete and packages.keys().isdisjoint(each.packages))
    ]

    def doubt(profile: FrameworkProfile) -> int:
        """A cache may be of any size. A pool that is taken at the start has a size of its own."""
        if profile.pool_style == "cache" or card is None:
            return 1
        if profile.pool_style == "everything":
            return 0 if card.free < pool.LARGEST_OVERHEAD else 2
        return 0 if abs(held - case.jax_pool.fraction * card.total) < pool.LARGEST_OVERHEAD else 2

    shown = [sign.form for sign in case.all(events.FrameworkSign) if sign.form in FRAMEWORKS]
    likeliest = [each.id for each in sorted(possible, key=doubt)]
    return [each for each in dict.fromkeys([*shown, *likeliest]) if each != victim]


def _make_room(case: Case, rival: str, *, is_known: bool) -> Advice | None:
    facts = {"rival": NAMES[rival], "is_known": is_known}
    advice = Advice("make_room", "fix-code", facts=facts, wording=rival)
    profile = FRAMEWORKS.get(rival)
    if not (profile and profile.on_demand):
        return advice
    name, value = profile.on_demand
    if case.env.get(name) == value:
        return None
    action = "hide-gpu-from-tf" if name == variables.ALLOW_GROWTH else "set-env"
    return replace(advice, action=action, env={name: value}, keeps_results=is_known)
