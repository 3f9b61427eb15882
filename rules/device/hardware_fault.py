"""Report a faulty GPU or node, from Xid codes, CUDA errors, the scheduler and NVML."""

from logdoctor.data.gpus import XIDS
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error", "hardware_failed", "job_stopped__node_failure", "machine.gpus", "xid")

RECOVERIES = ("repair", "reset", "restart")  # the most severe first
SIMPLE_RECOVERIES = {
    "reset": Advice("reset_gpu", "reload-driver", commands=["sudo nvidia-smi --gpu-reset"]),
    "restart": Advice("restart", "investigate"),
}


def diagnose(case: Case) -> Verdict | None:
    xids = [xid for xid in case.all(events.Xid) if xid.code in XIDS and xid.action != "None"]
    xids.sort(key=lambda xid: RECOVERIES.index(XIDS[xid.code].recovery))
    errors = case.cuda("ECC_UNCORRECTABLE", "NVLINK_UNCORRECTABLE")
    evidence: list[events.Event] = [
        *xids,
        *errors,
        *case.cuda("CONTAINED"),
        *case.messages("hardware_failed", "job_stopped__node_failure"),
    ]
    faulty = [gpu for gpu in case.machine.gpus if gpu.is_lost or gpu.uncorrected_errors]
    found_no_gpu = case.lost_gpu or case.has(events.NoGpu)
    needed_lost_gpu = found_no_gpu and any(gpu.is_lost for gpu in faulty)
    if not (evidence or needed_lost_gpu or (faulty and case.is_preflight)):
        return None
    return Verdict(
        "error" if evidence or needed_lost_gpu else "warning",
        "certain" if xids or errors else "likely",
        evidence,
        _fixes(case, _recovery(case, xids)),
        alternatives=["driver-mismatch"],
        facts={
            "xid": (xids[0].code, XIDS[xids[0].code].meaning) if xids else None,
            "faulty": faulty,
        },
    )


def _recovery(case: Case, xids: list[events.Xid]) -> str:
    """Return the item of `RECOVERIES` that the most severe fault needs."""
    if not xids:
        return "restart" if case.cuda("CONTAINED") else "repair"
    return "repair" if "Reboot" in (xids[0].action or "") else XIDS[xids[0].code].recovery


def _fixes(case: Case, recovery: str) -> list[Advice]:
    simple = SIMPLE_RECOVERIES.get(recovery)
    is_nvidia = case.stack.allows(["cuda"])
    avoid_node = Advice(
        "avoid",
        "replace-hardware",
        commands=["sudo nvidia-bug-report.sh"] if is_nvidia else [],
        facts={"is_nvidia": is_nvidia, "is_fallback": simple is not None},
    )
    return [simple, avoid_node] if simple else [avoid_node, Advice("reset", "reload-driver")]
