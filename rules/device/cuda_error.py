from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("cuda_error", "cudnn_reason", "handle_failed", "library_error")

# Reported in the course of normal work, or while shutting down.
ROUTINE = ("DEINITIALIZED", "NOT_READY", "PEER_ACCESS_ALREADY_ENABLED", "SUCCESS", "OUT_OF_MEMORY")
LAUNCH_SHAPES = ("INVALID_CONFIGURATION", "LAUNCH_OUT_OF_RESOURCES", "COOPERATIVE_LAUNCH_TOO_LARGE")
ARGUMENTS = ("BAD_PARAM", "INVALID_", "NOT_SUPPORTED")


def diagnose(case: Case) -> Verdict | None:
    errors: list[
        events.CudaError | events.LibraryError | events.CudnnReason | events.HandleFailed
    ] = [
        *case.all(events.CudaError),
        *case.all(events.HandleFailed),
        *case.library(""),
    ]
    routine: tuple[str, ...] = (*ROUTINE, "NO_DEVICE") if case.hid_gpu_on_purpose else ROUTINE
    if case.has(events.BackendFailed):  # then JAX only asked too early, and has said so
        routine = (*routine, "NOT_INITIALIZED")
    evidence = [each for each in errors if each.status not in routine and not _is_probe(each)]
    if not evidence:
        return None
    status = evidence[0].status or ""
    how = "execution" if status.startswith("EXECUTION_FAILED") else "other"
    if status == "LAUNCH_TIMEOUT":
        how = "timeout"
    elif status in LAUNCH_SHAPES or status.startswith(ARGUMENTS):
        how = "arguments"
    fixes: dict[str, list[Advice | None]] = {
        "timeout": [remedies.reduce_workload(case)],
        "arguments": [
            Advice("check_shapes", "fix-code"),
            remedies.reduce_workload(case),
            remedies.align_versions(case),
        ],
        "execution": [
            remedies.align_versions(case),
            remedies.take_memory_on_demand(case),
            remedies.reduce_workload(case),
        ],
        "other": [
            Advice("blocking", "investigate", {"CUDA_LAUNCH_BLOCKING": "1"}),
            remedies.align_versions(case),
        ],
    }
    is_logged_only = all(isinstance(each, events.CudnnReason) for each in evidence)
    return Verdict(
        case.severity_of(evidence) if is_logged_only else "error",
        "possible",
        evidence,
        fixes[how],
        alternatives=["arch-unsupported", "no-headroom"]
        if how == "execution"
        else ["library-mismatch"],
        grade="vague",
        wording=how,
        facts={"status": status, "library": getattr(evidence[0], "library", "CUDA")},
    )


def _is_probe(event: events.Event) -> bool:
    """Frameworks try cuDNN's engines one by one, and most say that they do not apply."""
    is_record = isinstance(event, events.CudnnReason) and (event.status or "").startswith(ARGUMENTS)
    return event.is_info_or_warning or is_record
