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
    found: list[tuple[str, events.Event]] = [(each.form, each) for each in case.all(events.Noise)]
    found += [
        ("tensorrt", e) for e in case.all(events.LibraryMissing) if "nvinfer" in (e.file or "")
    ]
    found += [
        ("fork", e)
        for e in case.all(events.ForkedAfterInit)
        if e.form == "warning" and not case.story.has_failed
    ]
    if not case.story.has_failed:
        found += [("host_allocation", each) for each in case.all(events.LargeHostAllocation)]
    if case.hid_gpu_on_purpose:
        found += [("hidden_gpu", each) for each in case.cuda("NO_DEVICE")]
    fatal = [each for each in case.story.failures if each.role != "weak"]
    found = [(form, event) for form, event in found if not _is_part_of(event, fatal)]
    if not found:
        return None
    lines: dict[str, list[int]] = {}
    for form, event in found:
        lines.setdefault(form, []).append(event.line)
    return Verdict("info", "certain", [event for _, event in found], facts={"lines": lines})


def _is_part_of(event: events.Event, failures: list[Exit]) -> bool:
    return any(
        event.last_line in each.lines and event.source == each.source for each in failures[:8]
    )
