"""Report a segfault or an abort in compiled code, when the log shows no other cause."""

from logdoctor.data import signals
from logdoctor.data.profiles import PLATFORMS
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("crashed", "watch.exit_status", "worker_exited")


def diagnose(case: Case) -> Verdict | None:
    exits = case.story.exits
    crashes = [end for end in exits if end.role == "crash" and end.kind == "crash"]
    # A process aborts after a fatal message, or when a peer has gone. Those are reported instead.
    if any(end.role in ("own", "secondary") for end in exits):
        crashes = [end for end in crashes if end.signal != signals.SIGABRT]
    stack = next(iter(case.all(events.CrashStack)), None)
    is_in_user_code = stack is not None and stack.file is not None and stack.library is None
    if not crashes or is_in_user_code or case.story.was_stopped:
        return None
    first = next((end for end in crashes if end.rank is not None), crashes[0])
    is_built_for_other_cpu = first.signal == signals.SIGILL
    is_on_cuda = case.stack.framework and case.stack.platform == PLATFORMS["cuda"]
    return Verdict(
        "error",
        "certain",
        [end.event for end in crashes if end.signal == first.signal and end.event.text],
        [
            Advice("older_cpu", "align-versions") if is_built_for_other_cpu else None,
            None if stack else Advice("get_stack", "investigate", {"PYTHONFAULTHANDLER": "1"}),
            remedies.align_versions(case) if is_on_cuda else None,
            Advice("debugger", "investigate"),
        ],
        grade="vague",
        rank=first.rank,
        facts={
            "signal": signals.signal_name(first.signal or 0),
            "rank": first.rank,
            "frames": stack,
        },
    )
