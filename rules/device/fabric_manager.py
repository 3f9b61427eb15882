from logdoctor.sdk import Advice, Case, Verdict, events


def diagnose(case: Case) -> Verdict | None:
    evidence: list[events.Event] = [
        *case.cuda("SYSTEM_NOT_READY"),
        *case.all(events.FabricNotReady),
    ]
    if not evidence:
        return None
    start = Advice(
        "start", "reload-driver", commands=["sudo systemctl restart nvidia-fabricmanager"]
    )
    return Verdict(
        "error",
        "likely",
        evidence,
        [start, Advice("install", "install-library"), Advice("same_version", "align-versions")],
        alternatives=["driver-mismatch"],
        explains=["no-device", "cpu-fallback"],
    )
