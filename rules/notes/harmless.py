"""List the messages that look alarming but are harmless."""

from logdoctor.runs.exits import Exit
from logdoctor.sdk import Case, Verdict, events

READS = (
    "cuda_error",
    "forked_after_init__warning",
    "large_host_allocation",
    "library_missing",
    "noise",
)


def diagnose(case: Case) -> Verdict | None:
    found: list[tuple[str, events.Event]] = [
        (event.form, event) for event in case.all(events.Noise)
    ]
    found += [
        ("tensorrt", event)
        for event in case.all(events.LibraryMissing)
        if "nvinfer" in (event.file or "")
    ]
    found += [
        ("fork", event)
        for event in case.all(events.ForkedAfterInit)
        if event.form == "warning" and not case.story.has_failed
    ]
    if not case.story.has_failed:
        found += [("host_allocation", event) for event in case.all(events.LargeHostAllocation)]
    if case.hid_gpu_on_purpose:
        found += [("hidden_gpu", event) for event in case.cuda("NO_DEVICE")]
    fatal = [failure for failure in case.story.failures if failure.role != "maybe_caught"]
    found = [(form, event) for form, event in found if not _is_part_of(event, fatal)]
    if not found:
        return None
    lines: dict[str, list[int]] = {}
    for form, event in found:
        lines.setdefault(form, []).append(event.line)
    return Verdict("info", "certain", [event for _, event in found], facts={"lines": lines})


def _is_part_of(event: events.Event, failures: list[Exit]) -> bool:
    """Return True if the event lies within a failure, such as inside its traceback."""
    return any(
        event.last_line in failure.lines and event.source == failure.source
        for failure in failures[:8]
    )
