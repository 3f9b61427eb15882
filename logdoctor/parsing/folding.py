"""Keep a log's events in bounded memory, by folding repeats into counts.

Events are grouped by *identity*: their class, their process, and the fields in `Event.identity`.
Within a group, each different set of values is a *variant*. A group keeps its first and last few
variants and the largest one. The others only add to a count.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from logdoctor.events import Event

KEPT_FIRST = 8
KEPT_LAST = 8
MAX_VARIANTS = KEPT_FIRST + KEPT_LAST + 1
MAX_VARIANTS_WHEN_FULL = 3
MAX_RECENT_LINES = 16  # enough for one line about each GPU of a node
MAX_EVENTS = 20_000
PROCESS_FIELDS = ("rank", "host", "device", "printed_by")

_KeyReader = Callable[[dict[str, Any]], Hashable]


@dataclass
class _Variant:
    event: Event
    count: int
    line: int
    recent_lines: tuple[int, ...]
    last_text: str

    def to_event(self) -> Event:
        return self.event.model_copy(
            update={
                "count": self.count,
                "line": self.line,
                "last_line": max(self.recent_lines),
                "recent_lines": self.recent_lines,
                "last_text": "" if self.last_text == self.event.text else self.last_text,
            }
        )


class EventFolder:
    """Collects the events of one log."""

    def __init__(self) -> None:
        self.dropped = 0  # lines that were left out because of `MAX_EVENTS`
        self._groups: dict[Hashable, dict[Hashable, _Variant]] = {}
        self._seen_kinds: set[Hashable] = set()
        self._size = 0

    def add(self, event: Event, count: int, line: int, stamp: str | None = None) -> None:
        """Add an event that occurred `count` times, from this line and any timestamp of its own."""
        fields = vars(event)
        identity_of, values_of = _key_readers(type(event))
        identity = type(event), identity_of(fields)
        group = self._groups.get(identity)
        if group is None:
            # Leave extra room for the first event of each kind, which may be the root cause.
            kind = (event.kind, fields.get("form"), str(fields.get("status"))[:8])
            extra_room = 0 if kind in self._seen_kinds else MAX_EVENTS // 10
            if self._size >= MAX_EVENTS + extra_room:
                self.dropped += count
                return
            self._seen_kinds.add(kind)
            group = self._groups[identity] = {}
        values = values_of(fields)
        if variant := group.get(values):
            variant.count += count
            variant.last_text = event.text
            variant.recent_lines = (*variant.recent_lines, line)[-MAX_RECENT_LINES:]
            return
        if stamp and stamp != event.stamp:
            event = event.model_copy(update={"stamp": stamp})
        group[values] = _Variant(event, count, line, (line,), event.text)
        self._size += 1
        if len(group) > MAX_VARIANTS:
            self._merge_pair(group, KEPT_FIRST)
        elif self._size > MAX_EVENTS and len(group) > MAX_VARIANTS_WHEN_FULL:
            self._merge_pair(group, 1)

    def events(self) -> list[Event]:
        """Return the events that were kept, in the log's order."""
        variants = (variant for group in self._groups.values() for variant in group.values())
        return sorted((variant.to_event() for variant in variants), key=lambda event: event.line)

    def copy(self) -> EventFolder:
        clone = EventFolder()
        clone.dropped = self.dropped
        clone._seen_kinds = set(self._seen_kinds)
        clone._size = self._size
        clone._groups = {
            identity: {values: replace(variant) for values, variant in group.items()}
            for identity, group in self._groups.items()
        }
        return clone

    def _merge_pair(self, group: dict[Hashable, _Variant], index: int) -> None:
        """Merge the variant at `index` with the next. Keep the larger, or else the later."""
        keys = list(group)[index : index + 2]
        if size_field := group[keys[0]].event.size_field:
            keys.sort(key=lambda key: getattr(group[key].event, size_field) or 0)
        removed, kept = group.pop(keys[0]), group[keys[1]]
        kept.count += removed.count
        if not kept.event.compares_text:  # otherwise its text would be quoted for the wrong line
            lines = sorted(kept.recent_lines + removed.recent_lines)
            kept.recent_lines = tuple(lines[-MAX_RECENT_LINES:])
        self._size -= 1


@functools.cache
def identity_fields(event_type: type[Event]) -> tuple[str, ...]:
    own = tuple(name for name in event_type.identity if name in event_type.model_fields)
    return PROCESS_FIELDS + own if event_type.is_per_process else own


@functools.cache
def _key_readers(event_type: type[Event]) -> tuple[_KeyReader, _KeyReader]:
    """Return functions that pick an event's identity, and its other values, from its fields."""
    own = [name for name in event_type.model_fields if name not in Event.model_fields]
    values = ["text", *own] if event_type.compares_text else own
    return itemgetter("source", *identity_fields(event_type)), itemgetter("level", *values)
