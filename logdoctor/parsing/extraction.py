"""Build events from the messages that a record matches."""

from __future__ import annotations

import functools
import typing
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from logdoctor.events import Event, FrameworkSign, GenericEvent
from logdoctor.events.generic import IssueEvent
from logdoctor.events.values import parse_size
from logdoctor.parsing.matching import Candidate, Matcher
from logdoctor.parsing.parsers import Match
from logdoctor.parsing.records import Record, is_quoted_source
from logdoctor.phrases import ELLIPSIS, shortened

MAX_TEXT_LENGTH = 400
MAX_FIELD_LENGTH = 2000


def extract_events(
    matcher: Matcher, block: bytes, record: Record, source: str, consumed: int
) -> Iterator[tuple[Event, Candidate]]:
    """Yield the record's events, each with its match.

    The record's first `consumed` characters belong to a message that began on an earlier line.
    """
    readings = record.readings()
    candidates = matcher.candidates(readings, record.message_start)
    if not candidates:
        return
    common = {**_prefix_fields(record), "source": source, "printed_by": _framework(candidates)}
    for candidate in candidates:
        match, message = candidate.match, candidate.match.message
        event_type = message.event_type
        if match.start < consumed and not message.may_overlap:
            continue
        if not event_type.is_read_in_source and is_quoted_source(block, record, match.start):
            continue
        reading = readings[candidate.reading]
        fields = {**common, "text": _evidence(reading, record.message_start, match)}
        if message.form:
            fields["form"] = message.form
        if issubclass(event_type, GenericEvent):
            values = _generic_fields(match, reading)
        else:
            values = _typed_fields(candidate, readings)
        try:
            event = event_type.model_validate(fields | values)
        except ValidationError:
            continue  # the text only looked like this message, as with an unknown status
        if not message.may_overlap:
            consumed = match.end
        yield event, candidate


def _prefix_fields(record: Record) -> dict[str, str]:
    fields = {name: record.text[start:end] for name, (start, end) in record.prefix.fields.items()}
    if "level" in fields:
        fields["level"] = fields["level"][0].upper().replace("C", "F")  # CRITICAL is fatal
    return fields


def _framework(candidates: Sequence[Candidate]) -> str | None:
    """Return the framework that printed the record, if the record shows it."""
    for candidate in candidates:
        message = candidate.match.message
        if message.event_type is FrameworkSign and message.form != "xla":
            return message.form
    return None


def _evidence(reading: str, start: int, match: Match) -> str:
    """Return the text to quote for a match: its lines without the prefix, shortened if long."""
    end = reading.find("\n", max(match.end - 1, start))
    is_far_along = match.start - start > MAX_TEXT_LENGTH // 2 and end - start > MAX_TEXT_LENGTH
    if is_far_along or reading.startswith(ELLIPSIS):  # a later piece of a very long line
        start = match.start
    return shortened(" ".join(reading[start:end].split()), MAX_TEXT_LENGTH)


def _generic_fields(match: Match, reading: str) -> dict[str, Any]:
    """Return the fields of an event that has no class of its own."""
    message = match.message
    texts = {
        name: shortened(reading[start:end], MAX_FIELD_LENGTH) for name, (start, end) in match.fields
    }
    fields: dict[str, Any] = {"name": message.stem, "captured": texts.items()}
    # These subrules also say where the event happened.
    fields |= {name: texts[name] for name in ("rank", "device") if texts.get(name, "").isdecimal()}
    if "host" in texts:
        fields["host"] = texts["host"]
    if issubclass(message.event_type, IssueEvent):
        names = (name for name in message.number_fields if name in texts)
        fields["numbers"] = [(name, parse_size(texts[name])) for name in names]
        fields["matched"] = match.length
    return fields


def _typed_fields(candidate: Candidate, readings: tuple[str, ...]) -> dict[str, Any]:
    """Return the fields of an event that has its own class."""
    match, reading = candidate.match, readings[candidate.reading]
    repeated = _repeated_fields(match.message.event_type)
    fields: dict[str, Any] = {}
    for name, (start, end) in match.fields:
        text = shortened(reading[start:end], MAX_FIELD_LENGTH)
        if name in repeated:
            fields.setdefault(name, []).append(text)
        elif not (text.isdigit() and _may_be_cut(candidate, readings, end)):
            fields[name] = text
    return fields


@functools.cache
def _repeated_fields(event_type: type[Event]) -> frozenset[str]:
    fields = event_type.model_fields.items()
    return frozenset(name for name, field in fields if typing.get_origin(field.annotation) is tuple)


def _may_be_cut(candidate: Candidate, readings: tuple[str, ...], end: int) -> bool:
    """Return True if a number ends a line that may be wrapped, and the next starts with a digit."""
    if candidate.reading or len(readings) == 1:
        return False
    return readings[0][end] == "\n" and readings[1][end : end + 1].isdigit()
