"""Triton is not installed, and the package that imports it cannot do without it."""

from logdoctor.analysis import attribution
from logdoctor.sdk import Advice, Case, Verdict, events, planner

READS = ("triton_missing",)


def diagnose(case: Case) -> Verdict | None:
    missing = [event for event in case.messages("triton_missing") if _is_required(case, event)]
    if not missing:
        return None
    is_only_warned = all(event.is_info_or_warning for event in missing)
    return Verdict(
        case.severity_of(missing) if is_only_warned else "error",
        "certain",
        missing,
        [
            Advice("install", "install-library", commands=planner.triton(case.stack)),
            Advice("no_compile", env={"TORCHDYNAMO_DISABLE": "1"}, applies_to=["pytorch"]),
        ],
        facts={"is_windows": case.stack.system == "windows"},
    )


def _is_required(case: Case, event: events.Event) -> bool:
    """xformers and other packages try to import Triton, and go on without it."""
    return not case.story.outlived(event) and attribution.caller_of(case, event) != "xformers"
