"""Report a GPU backend that did not start, when the log gives no reason."""

from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("backend_failed", "cpu_fallback", "gpu_unseen")
APPLIES_TO = ("cuda",)


def diagnose(case: Case) -> Verdict | None:
    failures = [
        event for event in case.all(events.BackendFailed) if event.backend in (None, "cuda", "gpu")
    ]
    evidence: list[events.Event] = [*failures, *case.all(events.CpuFallback)]
    unseen = [] if evidence else case.messages("gpu_unseen")
    if not (evidence or unseen) or case.hid_gpu_on_purpose:
        return None
    failed_to_start = any(event.form == "start" for event in failures)
    was_raised = bool(unseen) or (failed_to_start and case.severity_of(failures) == "error")
    inspect = Advice("inspect", "investigate", commands=["nvidia-smi", "logdoctor env"])
    install = remedies.install_gpu_build(case, "install-gpu-build", "check_and_install")
    # Other rules check the installed packages, so here a complete list has shown no fault.
    is_installed = case.machine.packages_are_complete
    fixes = [inspect, install] if is_installed else [install, inspect]
    return Verdict(
        "error" if case.has_gpu or was_raised else "warning",
        "possible",
        evidence or unseen,
        [*fixes, remedies.enable_xla_logging(case)],
        alternatives=["no-device", "driver-mismatch" if failures else "cpu-only-build"],
        grade="vague",
        facts={"was_raised": was_raised, "may_lack_gpu": not (case.has_gpu or was_raised)},
        wording="unseen" if unseen else None,
    )
