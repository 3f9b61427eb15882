from logdoctor.data.gpus import XIDS
from logdoctor.sdk import Advice, Case, Verdict, events

READS = (
    "amd_failed__hang",
    "cuda_error",
    "hardware_failed",
    "job_stopped__node_failure",
    "machine.gpus",
    "tpu_failed__hardware",
    "xid",
)

NEEDS = ("repair", "reset", "restart")  # the gravest first


def diagnose(case: Case) -> Verdict | None:
    xids = [each for each in case.all(events.Xid) if each.code in XIDS and each.action != "None"]
    xids.sort(key=lambda each: NEEDS.index(XIDS[each.code].need))
    errors = case.cuda("ECC_UNCORRECTABLE", "NVLINK_UNCORRECTABLE")
    evidence: list[events.Event] = [
        *xids,
        *errors,
        *case.cuda("CONTAINED"),
        *case.messages("hardware_failed", "amd_failed__hang", "tpu_failed__hardware"),
        *(each for each in case.all(events.JobStopped) if each.form == "node_failure"),
    ]
    faulty = [gpu for gpu in case.machine.gpus if gpu.is_lost or gpu.uncorrected_errors]
    is_missed = any(gpu.is_lost for gpu in faulty) and (case.lost_gpu or case.has(events.NoGpu))
    if not (evidence or is_missed or (faulty and case.is_preflight)):
        return None
    is_nvidia = case.stack.allows(["cuda"])
    need = XIDS[xids[0].code].need if xids else "restart" if case.cuda("CONTAINED") else None
    if xids and "Reboot" in (xids[0].action or ""):
        need = "repair"
    first = {
        "reset": Advice("reset_gpu", "reload-driver", commands=["sudo nvidia-smi --gpu-reset"]),
        "restart": Advice("restart", "investigate"),
    }
    return Verdict(
        "error" if evidence or is_missed else "warning",
        "certain" if xids or errors else "likely",
        evidence,
        [
            first.get(need or ""),
            Advice("amd_driver", "upgrade-driver") if case.messages("amd_failed__hang") else None,
            Advice(
                "avoid",
                "replace-hardware",
                commands=["sudo nvidia-bug-report.sh"] * is_nvidia,
                facts={"is_nvidia": is_nvidia, "is_fallback": need in first},
            ),
            None if need in first else Advice("reset", "reload-driver"),
        ],
        alternatives=["driver-mismatch"],
        facts={
            "xid": (xids[0].code, XIDS[xids[0].code].meaning) if xids else None,
            "faulty": faulty,
        },
    )
