"""ptxas is too old or has a known bug: work out the CUDA release that is needed."""

from logdoctor.data import versions
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("ptxas_unfit",)
APPLIES_TO = ("cuda",)


def diagnose(case: Case) -> Verdict | None:
    unfit = [event for event in case.all(events.PtxasUnfit) if event.form != "nvcc"]
    if not unfit:
        return None
    worst = min(unfit, key=lambda event: event.form == "miscompiles")
    capability = worst.capability or versions.capability_of(worst.target)
    if worst.form == "ptx":
        found, needed = versions.cuda_for_ptx(worst.found), versions.cuda_for_ptx(worst.needed)
    elif worst.form == "gpu":
        capability = capability or case.stack.capability
        found, needed = None, versions.FIRST_CUDA_OF_CAPABILITY.get(capability or "")
    elif worst.form == "minimum":
        found, needed = None, worst.needed
    else:
        found = worst.found
        needed = versions.FIRST_CORRECT_PTXAS if versions.at_least(found, "12") else None
    # After its warning that the GPU is too new, XLA tries the driver's compiler.
    may_survive = worst.form == "miscompiles" or (worst.form == "gpu" and worst.level is not None)
    severity = case.severity_of(unfit) if may_survive or worst.is_info_or_warning else "error"
    is_unrelated = worst.form == "miscompiles" and worst.is_info_or_warning
    return Verdict(
        "warning" if is_unrelated else severity,
        "certain",
        unfit,
        [
            remedies.install_nvcc(case, "align-versions", needed)
            if case.stack.may_use_xla
            else Advice("toolkit", "align-versions"),
            Advice("old_copy", "fix-path", commands=["which -a ptxas"]),
        ],
        explains=[] if worst.form == "miscompiles" else ["ptx-unsupported", "arch-unsupported"],
        accounts_for=[*case.all(events.PtxasFailed), *case.cuda("NOT_FOUND", "INVALID_IMAGE")],
        wording=worst.form,
        facts={"found": found, "needed": needed, "capability": capability},
    )
