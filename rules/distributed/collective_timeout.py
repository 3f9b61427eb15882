from logdoctor.analysis.attribution import silent_ranks
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("collective_timed_out", "torch_out_of_memory")


def diagnose(case: Case) -> Verdict | None:
    timeouts = case.all(events.CollectiveTimedOut)
    if case.all(events.RendezvousResumed):
        timeouts = [each for each in timeouts if each.form != "rendezvous"]
    garbled = [each for each in case.all(events.TorchOutOfMemory) if each.is_garbled]
    evidence: list[events.Event] = [*timeouts, *garbled]
    if not evidence:
        return None
    is_mismatch = bool(garbled) or any(each.form == "mismatch" for each in timeouts)
    is_waiting = not garbled and all(each.form == "rendezvous" for each in timeouts)
    silent = [] if is_mismatch else silent_ranks(case, [*timeouts, *case.all(events.PeerLost)])
    detail = Advice("detail", "investigate", {"TORCH_DISTRIBUTED_DEBUG": "DETAIL"})
    return Verdict(
        case.severity_of(evidence) if is_waiting else "error",
        "likely",
        evidence,
        [
            Advice("same_collectives", "fix-code"),
            None if is_mismatch else Advice("raise_timeout", "raise-timeout"),
            Advice("no_p2p", env={"NCCL_P2P_DISABLE": "1"}, applies_to=["cuda", "rocm"])
            if not (is_mismatch or silent)
            else None,
            detail if case.stack.runs("pytorch") else remedies.show_nccl_lines(),
        ],
        alternatives=["peer-died", "nccl-network"],
        grade="generic" if is_mismatch else "fallout",
        rank=silent[0] if len(silent) == 1 else None,
        facts={"silent": silent, "waiting": {each.rank for each in evidence} - {None}},
        wording="mismatch" if is_mismatch else "silent" if silent else None,
    )
