"""Report a failed CUDA or library call that no other rule explains."""

from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("cuda_error", "cudnn_reason", "handle_failed", "library_error")

# Statuses that occur in normal work or at shutdown, or that the memory rules handle.
IGNORED = ("DEINITIALIZED", "NOT_READY", "PEER_ACCESS_ALREADY_ENABLED", "SUCCESS", "OUT_OF_MEMORY")
BAD_ARGUMENT_PREFIXES = ("BAD_PARAM", "INVALID_", "NOT_SUPPORTED")


def diagnose(case: Case) -> Verdict | None:
    errors: list[
        events.CudaError | events.LibraryError | events.CudnnReason | events.HandleFailed
    ] = [
        *case.all(events.CudaError),
        *case.all(events.HandleFailed),
        *case.library(""),
    ]
    ignored = set(IGNORED)
    if case.hid_gpu_on_purpose:
        ignored.add("NO_DEVICE")
    if case.has(events.BackendFailed):
        ignored.add("NOT_INITIALIZED")  # JAX called CUDA too early, and reports that itself
    evidence = [error for error in errors if error.status not in ignored and not _is_probe(error)]
    if not evidence:
        return None
    status = evidence[0].status or ""
    library = getattr(evidence[0], "library", "CUDA")
    fixes: list[Advice | None]
    alternatives = ["library-mismatch"]
    if status.startswith(BAD_ARGUMENT_PREFIXES):
        wording = "arguments"
        fixes = [
            Advice("smaller", "reduce-workload"),
            Advice("no_cudnn", "fix-code", applies_to=["pytorch"]) if library == "cuDNN" else None,
            remedies.align_versions(case),
        ]
    elif status.startswith("EXECUTION_FAILED"):
        wording = "execution"
        alternatives = ["arch-unsupported", "no-headroom"]
        fixes = [
            remedies.align_versions(case),
            remedies.take_memory_on_demand(case),
            remedies.reduce_workload(case),
        ]
    else:
        wording = None
        fixes = [
            Advice("restart", "reload-driver") if status == "UNKNOWN" else None,
            Advice("blocking", "investigate", {"CUDA_LAUNCH_BLOCKING": "1"}),
        ]
    is_only_in_cudnn_log = all(isinstance(event, events.CudnnReason) for event in evidence)
    return Verdict(
        case.severity_of(evidence) if is_only_in_cudnn_log else "error",
        "possible",
        evidence,
        fixes,
        alternatives=alternatives,
        grade="vague",
        wording=wording,
        facts={"status": status, "library": library},
    )


def _is_probe(event: events.Event) -> bool:
    """Return True for an expected failure, as when a framework tries cuDNN's engines in turn."""
    if isinstance(event, events.CudnnReason) and event.status:
        return event.is_info_or_warning or event.status.startswith(BAD_ARGUMENT_PREFIXES)
    return event.is_info_or_warning
