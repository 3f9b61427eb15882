from logdoctor.analysis.attribution import silent_ranks
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("peer_lost",)


def diagnose(case: Case) -> Verdict | None:
    lost = case.all(events.PeerLost)
    waiting: list[events.Event] = [*lost, *case.all(events.CollectiveTimedOut)]
    if not lost or len(lost) * 2 < len(waiting):
        return None  # most ranks only timed out, which is all that can be said
    culprits = silent_ranks(case, waiting)
    wording = "ray" if any(each.form == "actor" for each in lost) else None
    barrier = None if wording else Advice("wait_before_exit", "fix-code")
    return Verdict(
        "error",
        "likely",
        lost,
        [Advice("find_first", "investigate", wording=wording), barrier],
        alternatives=["host-oom" if wording else "nccl-network"],
        grade="fallout",
        rank=culprits[0] if len(culprits) == 1 else None,
        facts={"culprits": culprits},
        wording=wording or ("silent" if culprits else None),
    )
