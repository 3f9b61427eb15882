"""Keeping a log's events in bounded memory, by folding repeats into counts."""

from __future__ import annotations

import functools
from collections.abc import Hashable
from dataclasses import dataclass, replace

from logdoctor.events import Event

KEPT_FIRST = 8
KEPT_LAST = 8
RECENT_LINES = 16  # enough for one line about each GPU of a node
MOST_EVENTS = 20_000
PROCESS_FIELDS = ("rank", "host", "device", "printed_by")


@dataclass
class _Variant:
    event: Event
    count: int
    line: int
    recent_lines: tuple[int, ...]
    last_text: str


@functools.cache
def identity_fields(event_type: type[Event]) -> tuple[str, ...]:
    own = (name for name in event_type.identity if name in event_type.model_fields)
    return (*(PROCESS_FIELDS if event_type.is_per_process else ()), *own)


@functools.cache
def _value_fields(event_type: type[Event]) -> tuple[str, ...]:
    own = (name for name in event_type.model_fields if name not in Event.model_fields)
    return ("level", *own, *(["text"] if event_type.is_told_by_text else []))


class Fold:
    """Of events with one identity, keeps the first and last few values and the largest."""

    def __init__(self) -> None:
        self.dropped = 0
        self._groups: dict[Hashable, dict[Hashable, _Variant]] = {}
        self._wordings: set[Hashable] = set()
        self._size = 0

    def add(self, event: Event, count: int, line: int) -> None:
        event_type, fields = type(event), event.__dict__
        identity = (event_type, *map(fields.get, identity_fields(event_type)))
        group = self._groups.get(identity)
        if group is None:
            # Even when full, there is room for the first of a kind: it may be the root cause.
            wording = (event.kind, fields.get("form"), str(fields.get("status"))[:8])
            if self._size >= MOST_EVENTS + (MOST_EVENTS // 10) * (wording not in self._wordings):
                self.dropped += count
                return
            self._wordings.add(wording)
            group = self._groups[identity] = {}
        values = tuple(map(fields.get, _value_fields(event_type)))
        if variant := group.get(values):
            variant.count += count
            variant.last_text = event.text
            variant.recent_lines = (*variant.recent_lines[1 - RECENT_LINES :], line)
            return
        group[values] = _Variant(event, count, line, (line,), event.text)
        self._size += 1
        if len(group) > KEPT_FIRST + KEPT_LAST + 1:
            self._fold_one(group, KEPT_FIRST)
        elif self._size > MOST_EVENTS and len(group) > 3:
            self._fold_one(group, 1)

    def events(self) -> list[Event]:
        variants = [variant for group in self._groups.values() for variant in group.values()]
        events = [
            each.event.model_copy(
                update={
                    "count": each.count,
                    "line": each.line,
                    "last_line": max(each.recent_lines),
                    "recent_lines": each.recent_lines,
                    "last_text": "" if each.last_text == each.event.text else each.last_text,
                }
            )
            for each in variants
        ]
        return sorted(events, key=lambda event: event.line)

    def copy(self) -> Fold:
        twin = Fold()
        twin.dropped, twin._wordings, twin._size = self.dropped, set(self._wordings), self._size
        twin._groups = {
            identity: {values: replace(variant) for values, variant in group.items()}
            for identity, group in self._groups.items()
        }
        return twin

    def _fold_one(self, group: dict[Hashable, _Variant], position: int) -> None:
        """Of the two variants after the first few, the larger takes over the other's count."""
        keys = list(group)[position : position + 2]
        if measure := group[keys[0]].event.measure:
            keys.sort(key=lambda key: getattr(group[key].event, measure) or 0)
        gone, kept = group.pop(keys[0]), group[keys[1]]
        kept.count += gone.count
        if not kept.event.is_told_by_text:  # its words would be quoted for another's line
            kept.recent_lines = tuple(sorted(kept.recent_lines + gone.recent_lines)[-RECENT_LINES:])
        self._size -= 1
