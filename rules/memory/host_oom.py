"""The host ran out of RAM, or the job hit its RAM limit."""

from logdoctor.analysis.options import option_of
from logdoctor.analysis.shortage import Shortage
from logdoctor.data.pool import GIB
from logdoctor.data.signals import SIGKILL
from logdoctor.report import Confidence
from logdoctor.sdk import Advice, Case, Verdict, events, shortage

from ._torch_cache import CONTEXT_ESTIMATE_BYTES

READS = (
    "_classifier",
    "bare_memory_error",
    "crashed",
    "host_allocation_failed",
    "host_oom_kill",
    "watch.exit_status",
    "worker_exited",
    "worker_vanished",
)

MIN_SPARE_SHARE = 0.1  # of the card: a full one still shows a few percent free
HUGE_ARRAY_BYTES = 32 * GIB  # one array this large is easier to avoid than to find RAM for


def claim(_case: Case, found: Shortage) -> Shortage | None:
    """Claim a shortage if PyTorch was refused although the GPU had plenty free.

    On Windows, the driver backs GPU memory with RAM, and refuses an allocation when RAM is full.
    """
    spare = (found.free or 0) - (found.requested or 0)
    if found.is_exact and spare > max(CONTEXT_ESTIMATE_BYTES, MIN_SPARE_SHARE * (found.total or 0)):
        return found.with_cause("host-oom", "possible", ["gpu-busy"])
    return None


def diagnose(case: Case) -> Verdict | None:
    if found := shortage(case, "host-oom"):
        return found.verdict(*_fixes(case), wording="beside_free_gpu", size=found.requested)
    failures: list[events.Event] = [
        *case.all(events.HostAllocationFailed),
        *(event for event in case.all(events.PoolExhausted) if event.on_host),
        *case.all(events.BareMemoryError),
    ]
    kills, sigkills = case.all(events.HostOomKill), _sigkills(case)
    was_killed = case.watch.exit_status in (-SIGKILL, 128 + SIGKILL)
    was_counted = bool(case.watch.oom_kills) and (was_killed or bool(sigkills))
    confidence: Confidence = "certain"
    if kills or was_counted:
        wording = "oom_killer"
    elif failures:
        wording = "pinned" if getattr(failures[0], "form", None) == "pinned" else "allocation"
    elif (sigkills or was_killed) and not (case.story.was_stopped or case.watch.was_stopped):
        wording = "not_counted" if case.watch.oom_kills == 0 else "sigkill"
        confidence = "possible" if case.watch.oom_kills == 0 else "likely"
    elif sigkills := _silently_lost_workers(case):
        wording, confidence = "vanished", "possible"
    else:
        return None
    workers = [event for event in sigkills if isinstance(event, events.WorkerExited)]
    return Verdict(
        case.severity_of(failures) if wording == "pinned" else "error",
        confidence,
        [*kills, *failures, *sigkills],
        _fixes(case, may_be_shm=wording == "vanished"),
        alternatives=["shm-exhausted" if wording == "vanished" else "time-limit"],
        # A launcher also kills the survivors of some other failure.
        grade="specific" if confidence == "certain" else "generic",
        rank=workers[0].local_rank if workers else None,
        wording=wording,
        facts={
            "kills": case.watch.oom_kills,
            "size": getattr(failures[0], "requested", None) if failures else None,
        },
    )


def _fixes(case: Case, *, may_be_shm: bool = False) -> list[Advice | None]:
    where = "scheduled" if case.stack.scheduler else case.stack.system
    more = Advice("more_memory", "more-host-memory", wording="or_shm" if may_be_shm else where)
    largest = max(
        (event.requested or 0 for event in case.all(events.HostAllocationFailed)), default=0
    )
    if largest > HUGE_ARRAY_BYTES:
        return [Advice("smaller_array", "reduce-workload", facts={"size": largest}), more]
    if case.messages("loader_workers_sign"):
        fewer = _fewer_workers(case)
        # Under a scheduler, the limit is usually a small default that is easy to raise.
        return [more, fewer] if case.stack.scheduler else [fewer, more]
    return [more, Advice("use_less", "reduce-workload")]


def _fewer_workers(case: Case) -> Advice | None:
    option = option_of(case, "workers")
    if option and not option.value:
        return None
    return Advice("fewer_workers", "reduce-workload", facts={"option": option})


def _sigkills(case: Case) -> list[events.Event]:
    return [
        *(event for event in case.all(events.WorkerExited) if event.signal_number == SIGKILL),
        *(event for event in case.all(events.Crashed) if event.form == "killed"),
    ]


def _silently_lost_workers(case: Case) -> list[events.Event]:
    """Return the reports of vanished workers, unless an exit code or another exception says why."""
    vanished = case.all(events.WorkerVanished)
    # The parent reports a vanished worker with an exception of its own, which does not count.
    others = [
        raised
        for raised in case.all(events.ExceptionRaised)
        if not any(raised.line <= event.line <= raised.line + 5 for event in vanished)
    ]
    return [] if others or case.has(events.WorkerExited) else [*vanished]
