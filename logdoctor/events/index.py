"""Look up a job's events by class, message name or status."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from logdoctor import events as ev
from logdoctor.events import Event

E = TypeVar("E", bound=Event)


class EventIndex:
    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self._by_kind: dict[str, list[Event]] = defaultdict(list)
        for event in events:
            self._by_kind[event.kind].append(event)

    def all(self, event_type: type[E]) -> list[E]:
        return cast("list[E]", list(self._by_kind.get(getattr(event_type, "kind", ""), ())))

    def has(self, *event_types: type[Event]) -> bool:
        return any(getattr(cls, "kind", "") in self._by_kind for cls in event_types)

    def messages(self, *names: str) -> list[Any]:
        """Return events by message name: `disk_full` for every form, `disk_full__quota` for one."""
        return [
            event
            for stem, _, form in (name.partition("__") for name in names)
            for event in self._by_kind.get(stem.replace("_", "-"), ())
            if not form or getattr(event, "form", None) == form
        ]

    def cuda(self, *statuses: str) -> list[ev.CudaError]:
        """Return the CUDA errors that have one of these statuses."""
        return [event for event in self.all(ev.CudaError) if event.status in statuses]

    def library(
        self, *statuses: str, of: str | None = None
    ) -> list[ev.LibraryError | ev.CudnnReason]:
        """Return the failed library calls whose status begins or ends with one of these."""
        errors: list[ev.LibraryError | ev.CudnnReason] = [
            *self.all(ev.LibraryError),
            *self.all(ev.CudnnReason),
        ]
        return [
            error
            for error in errors
            if error.status and not error.is_info_or_warning
            if error.status.startswith(statuses) or error.status.endswith(statuses)
            if of is None or getattr(error, "library", None) == of
        ]
