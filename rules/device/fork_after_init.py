"""Report CUDA's "initialization error", which usually comes from a forked process."""

from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error",)


def diagnose(case: Case) -> Verdict | None:
    errors = case.cuda("NOT_INITIALIZED")
    # JAX's version check gives the same status in a process that never forked.
    failed_version_check = any(event.backend is None for event in case.all(events.BackendFailed))
    if not errors or failed_version_check:
        return None
    fixes = [Advice("spawn", "use-spawn"), Advice("fork_first", "fix-code")]
    return Verdict("error", "likely", errors, fixes, alternatives=["no-device"])
