"""Report ranks that lost contact with another process, and the rank that stayed silent."""

from logdoctor.analysis.ranks import silent_ranks
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("peer_lost",)


def diagnose(case: Case) -> Verdict | None:
    lost = case.all(events.PeerLost)
    waiting: list[events.Event] = [*lost, *case.all(events.CollectiveTimedOut)]
    if not lost or len(lost) * 2 < len(waiting):
        return None  # most ranks only timed out, which collective-timeout reports
    silent = silent_ranks(case, waiting)
    is_ray = any(event.form == "actor" for event in lost)
    if is_ray:
        wording: str | None = "ray"
        fixes = [Advice("find_first", "investigate", wording="ray")]
    else:
        wording = "silent" if silent else None
        fixes = [Advice("find_first", "investigate"), Advice("wait_before_exit", "fix-code")]
    return Verdict(
        "error",
        "likely",
        lost,
        fixes,
        alternatives=["host-oom" if is_ray else "nccl-network"],
        grade="fallout",
        rank=silent[0] if len(silent) == 1 else None,
        facts={"silent": silent},
        wording=wording,
    )
