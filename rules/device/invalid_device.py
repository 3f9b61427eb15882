"""Report a request for a GPU number that the process does not have, with the count that it has."""

from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("cuda_error", "invalid_device")


def diagnose(case: Case) -> Verdict | None:
    evidence: list[events.Event] = [
        *(error for error in case.cuda("INVALID_DEVICE") if error.form != "init"),
        *case.all(events.InvalidDevice),
    ]
    if not evidence:
        return None
    fixes = [
        remedies.one_gpu_per_rank(),
        Advice("count_from_zero", "fix-code"),
        Advice("expose", "expose-gpu", applies_to=["slurm"]),
    ]
    return Verdict("error", "certain", evidence, fixes, facts={"visible": len(case.cards())})
