"""Find a library failure that looks like a lack of memory, but that no memory rule claimed."""

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Case, events, shortage


def failure_with_memory_to_spare(case: Case, cause: str) -> Shortage | None:
    found = shortage(case, "")
    if found is None or found.place != "outside" or found.grade == "specific":
        return None
    was_logged = any(isinstance(event, events.FreeMemory) for event in found.evidence)
    was_measured = was_logged or (found.card and found.card.saw_job)
    return found.with_cause(cause, "likely" if was_measured else "possible", ["no-headroom"])
