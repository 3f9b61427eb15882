from logdoctor.sdk import Advice, Case, Confidence, Verdict, events, shortage

SIGKILL = 9
FIXES = [Advice("more_memory", "more-host-memory"), Advice("use_less", "reduce-workload")]


def diagnose(case: Case) -> Verdict | None:
    if found := shortage(case, "host-oom"):
        return found.verdict(*FIXES, how="beside_free_gpu", size=found.requested)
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
        how = "oom_killer"
    elif failures:
        how = "pinned" if getattr(failures[0], "form", None) == "pinned" else "allocation"
    elif (sigkills or was_killed) and not (case.all(events.JobStopped) or case.watch.was_stopped):
        how = "not_counted" if case.watch.oom_kills == 0 else "sigkill"
        confidence = "possible" if case.watch.oom_kills == 0 else "likely"
    elif sigkills := _vanished_without_a_word(case):
        how, confidence = "vanished", "possible"
    else:
        return None
    return Verdict(
        case.severity_of(failures) if how == "pinned" else "error",
        confidence,
        [*kills, *failures, *sigkills],
        FIXES,
        alternatives=["shm-exhausted" if how == "vanished" else "time-limit"],
        # A launcher also kills the survivors of some other failure.
        grade="specific" if confidence == "certain" else "generic",
        rank=next((e.local_rank for e in sigkills if isinstance(e, events.WorkerExited)), None),
        facts={"how": how, "size": getattr(failures[0], "requested", None) if failures else None},
    )


def _sigkills(case: Case) -> list[events.Event]:
    return [
        *(event for event in case.all(events.WorkerExited) if event.signal_number == SIGKILL),
        *(event for event in case.all(events.Crashed) if event.form == "killed"),
    ]


def _vanished_without_a_word(case: Case) -> list[events.Event]:
    """Unless a worker's signal, or an exception other than its parent's, says more."""
    vanished = case.all(events.WorkerVanished)
    others = [
        each
        for each in case.all(events.ExceptionRaised)
        if not any(each.line <= event.line <= each.line + 5 for event in vanished)
    ]
    return [] if others or case.has(events.WorkerExited) else [*vanished]
