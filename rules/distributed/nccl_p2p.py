from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error", "custom_all_reduce_sign", "peer_access_failed")

P2P = "NCCL_P2P_DISABLE"


def diagnose(case: Case) -> Verdict | None:
    evidence: list[events.Event] = [
        *case.cuda("PEER_ACCESS_UNSUPPORTED", "TOO_MANY_PEERS", "PEER_ACCESS_NOT_ENABLED"),
        *case.all(events.PeerAccessFailed),
    ]
    is_hosts = any(each.is_cudas for each in case.all(events.HostTransportFailed))
    if is_hosts and (failed := case.cuda("OUT_OF_MEMORY")):
        fix = Advice("no_cumem", env={"NCCL_CUMEM_HOST_ENABLE": "0"})
        no_shm = Advice("no_shm", env={"NCCL_SHM_DISABLE": "1"})
        return Verdict("error", "likely", failed, [fix, no_shm], ["no-headroom"], wording="host")
    if not evidence or case.cuda("OUT_OF_MEMORY"):
        return None
    change = {P2P: "1"}
    if any(each.form == "refused" for each in case.all(events.PeerAccessFailed)):
        change |= {"NCCL_IB_DISABLE": "1"}  # it checks for both
    return Verdict(
        case.severity_of(evidence) if evidence[0].is_info_or_warning else "error",
        "likely",
        evidence,
        [
            # A server's own all-reduce uses peer access whatever NCCL is told.
            Advice("no_custom_all_reduce", "fix-code")
            if case.messages("custom_all_reduce_sign")
            else None,
            Advice("no_p2p", env=change),
            Advice("no_shm", env=change | {"NCCL_SHM_DISABLE": "1"}),
        ],
        alternatives=["hardware-fault"],
    )
