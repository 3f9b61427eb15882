from logdoctor.data import signals
from logdoctor.data.profiles import PLATFORMS
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("crashed", "watch.exit_status", "worker_exited")


def diagnose(case: Case) -> Verdict | None:
    exits = case.story.exits
    crashes = [each for each in exits if each.role == "crash" and each.kind == "crash"]
    # A process aborts after a fatal message, or when a peer has gone. That says more.
    if any(each.role in ("own", "echo") for each in exits):
        crashes = [each for each in crashes if each.signal != signals.SIGABRT]
    stack = next(iter(case.all(events.CrashStack)), None)
    is_programs_own = stack is not None and stack.file is not None and stack.library is None
    if not crashes or is_programs_own or case.story.was_stopped:
        return None
    first = next((each for each in crashes if each.rank is not None), crashes[0])
    is_for_other_cpu = first.signal == signals.SIGILL
    is_on_cuda = case.stack.framework and case.stack.platform == PLATFORMS["cuda"]
    return Verdict(
        "error",
        "certain",
        [each.event for each in crashes if each.signal == first.signal and each.event.text],
        [
            Advice("older_cpu", "align-versions") if is_for_other_cpu else None,
            None if stack else Advice("get_stack", "investigate", {"PYTHONFAULTHANDLER": "1"}),
            Advice("debugger", "investigate"),
            remedies.align_versions(case) if is_on_cuda else None,
        ],
        grade="vague",
        rank=first.rank,
        facts={
            "signal": signals.signal_name(first.signal or 0),
            "rank": first.rank,
            "frames": stack,
        },
    )
