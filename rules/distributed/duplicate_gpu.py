from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("duplicate_gpu", "nccl_failed__usage")


def diagnose(case: Case) -> Verdict | None:
    named = case.all(events.DuplicateGpu)
    misuse = [each for each in case.all(events.NcclFailed) if each.form == "usage"]
    if not named and (not misuse or _has_other_reason(case)):
        return None
    return Verdict(
        "error",
        "certain" if named else "possible",
        named or misuse,
        [Advice("one_gpu_per_rank", "one-gpu-per-rank"), Advice("fixed_device", "fix-code")],
        alternatives=["collective-timeout"],
        grade="specific" if named else "generic",
        facts={"pair": next((each for each in named if each.bus), None)},
        wording=None if named else "guess",
    )


def _has_other_reason(case: Case) -> bool:
    """A network that NCCL cannot start is invalid usage too, and one rank shares with nobody."""
    sizes = [each.ranks for each in case.all(events.WorldSize)]
    has_network = bool(case.messages("network_failed__plugin") or case.env.get("NCCL_NET"))
    return has_network or max(sizes, default=None) == 1
