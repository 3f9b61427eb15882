"""Report a job that ended on SIGHUP, because its terminal closed."""

from logdoctor.data import signals
from logdoctor.sdk import Advice, Case, Verdict

READS = ("run_signal", "watch.exit_status", "worker_exited")


def diagnose(case: Case) -> Verdict | None:
    hangups = [end.event for end in case.story.exits if end.signal == signals.SIGHUP]
    if not hangups:
        return None
    # torchrun handles SIGHUP itself, so nohup does not protect it.
    is_torchrun = case.stack.launcher in ("torchrun", "accelerate")
    return Verdict(
        "error",
        "certain",
        [event for event in hangups if event.text],
        [
            Advice(
                "detach",
                "fix-code",
                commands=["tmux new -s job"],
                wording="torchrun" if is_torchrun else None,
            ),
            Advice("without_tmux", "fix-code"),
        ],
        grade="generic",
    )
