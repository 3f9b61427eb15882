"""Report a collective operation that timed out or did not match, and any silent rank."""

from logdoctor.analysis.ranks import silent_ranks
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("collective_timed_out", "torch_out_of_memory")


def diagnose(case: Case) -> Verdict | None:
    timeouts = case.all(events.CollectiveTimedOut)
    if case.has(events.RendezvousResumed):
        timeouts = [event for event in timeouts if event.form != "rendezvous"]
    # Mismatched collectives can make a rank read another's data as an absurd size to allocate.
    garbled = [event for event in case.all(events.TorchOutOfMemory) if event.is_garbled]
    evidence: list[events.Event] = [*timeouts, *garbled]
    if not evidence:
        return None
    is_mismatch = bool(garbled) or any(event.form == "mismatch" for event in timeouts)
    may_resume = not garbled and all(event.form == "rendezvous" for event in timeouts)
    silent = [] if is_mismatch else silent_ranks(case, [*timeouts, *case.all(events.PeerLost)])
    wording = "silent" if silent else None
    return Verdict(
        case.severity_of(evidence) if may_resume else "error",
        "likely",
        evidence,
        _fixes(case, is_mismatch=is_mismatch, has_silent_rank=bool(silent)),
        alternatives=["peer-died", "nccl-network"],
        grade="generic" if is_mismatch else "fallout",
        rank=silent[0] if len(silent) == 1 else None,
        facts={"silent": silent, "waiting": {event.rank for event in evidence} - {None}},
        wording="mismatch" if is_mismatch else wording,
    )


def _fixes(case: Case, *, is_mismatch: bool, has_silent_rank: bool) -> list[Advice]:
    fixes = [Advice("same_collectives", "fix-code")]
    if not is_mismatch:
        fixes.append(Advice("raise_timeout", "raise-timeout"))
    if not (is_mismatch or has_silent_rank):
        fixes.append(Advice("no_p2p", env={"NCCL_P2P_DISABLE": "1"}, applies_to=["cuda", "rocm"]))
    if case.stack.runs("pytorch"):
        return [*fixes, Advice("detail", "investigate", {"TORCH_DISTRIBUTED_DEBUG": "DETAIL"})]
    return [*fixes, remedies.enable_nccl_logging()]
