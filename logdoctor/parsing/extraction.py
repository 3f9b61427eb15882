"""Records to events."""

from __future__ import annotations

import functools
import typing
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from logdoctor.events import Event, FrameworkSign, GenericEvent
from logdoctor.events.generic import IssueEvent
from logdoctor.events.values import parse_size
from logdoctor.parsing.digits import Span
from logdoctor.parsing.matching import Candidate, Matcher
from logdoctor.parsing.records import Record, is_quoted_source

LONGEST_TEXT = 400
LONGEST_FIELD = 2000


Columns = dict[str, Span]


def sightings(
    matcher: Matcher, block: bytes, record: Record, source: str, taken: int
) -> Iterator[tuple[Event, Candidate]]:
    """The record's events. Its first `taken` characters belong to a message above."""
    prefix = record.prefix
    readings = record.readings()
    found = matcher.candidates(readings, prefix.message - prefix.body)
    if not found:
        return
    common: dict[str, Any] = {name: record.text[a:b] for name, (a, b) in prefix.fields.items()}
    common["source"] = source
    signs = (each.match.message for each in found if each.match.message.event_type is FrameworkSign)
    common["printed_by"] = next((sign.form for sign in signs if sign.form != "xla"), None)
    if "level" in common:
        common["level"] = common["level"][0].upper().replace("C", "F")
    for candidate in found:
        match, reading = candidate.match, readings[candidate.reading]
        stands_alone = match.message.may_overlap
        if match.start < taken and not stands_alone:
            continue
        if _is_source(block, record, candidate):
            continue
        fields = {**common, "text": _evidence(reading, record, candidate)}
        fields |= _captured(candidate, readings)
        try:
            event = match.message.event_type.model_validate(fields)
        except ValidationError:
            continue  # it only looked like this message, as with an unknown status text
        if not stands_alone:
            taken = match.end
        yield event, candidate


def _is_source(block: bytes, record: Record, candidate: Candidate) -> bool:
    if candidate.match.message.event_type.is_read_in_source:
        return False
    return is_quoted_source(block, record, candidate.match.start)


@functools.cache
def _repeated_fields(event_type: type[Event]) -> frozenset[str]:
    fields = event_type.model_fields.items()
    return frozenset(name for name, field in fields if typing.get_origin(field.annotation) is tuple)


def _captured(candidate: Candidate, readings: tuple[str, ...]) -> dict[str, Any]:
    match, reading = candidate.match, readings[candidate.reading]
    fields: dict[str, Any] = {"form": match.message.form} if match.message.form else {}
    if issubclass(match.message.event_type, GenericEvent):
        texts = {name: reading[start:end][:LONGEST_FIELD] for name, (start, end) in match.fields}
        if issubclass(match.message.event_type, IssueEvent):
            numbers = [(n, parse_size(texts[n])) for n in match.message.number_fields if n in texts]
            fields |= {"numbers": numbers, "matched": match.length}
        return fields | _place(texts) | {"name": match.message.stem, "captured": texts.items()}
    repeated = _repeated_fields(match.message.event_type)
    for name, (start, end) in match.fields:
        text = reading[start:end][:LONGEST_FIELD]
        if name in repeated:
            fields.setdefault(name, []).append(text)
        elif not (text.isdigit() and _may_be_cut(candidate, readings, end)):
            fields[name] = text
    return fields


def _place(texts: dict[str, str]) -> dict[str, str]:
    """The subrules of a generic event that also say where it happened."""
    numbers = {name: texts[name] for name in ("rank", "device") if texts.get(name, "").isdecimal()}
    return numbers | ({"host": texts["host"]} if "host" in texts else {})


def _may_be_cut(candidate: Candidate, readings: tuple[str, ...], end: int) -> bool:
    """Whether a number ends a line that may be wrapped, with more digits on the next."""
    if candidate.reading or len(readings) == 1:
        return False
    return readings[0][end] == "\n" and readings[1][end : end + 1].isdigit()


def _evidence(reading: str, record: Record, candidate: Candidate) -> str:
    match = candidate.match
    start = record.prefix.message - record.prefix.body
    end = reading.find("\n", max(match.end - 1, start))
    if match.start - start > LONGEST_TEXT // 2 and end - start > LONGEST_TEXT:
        start = match.start
    text = " ".join(reading[start:end].split())
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"


def columns(record: Record, candidate: Candidate) -> Columns:
    """Each field's place in the line, for a message that one line holds."""
    body = record.prefix.body
    in_message = {name: (body + a, body + b) for name, (a, b) in candidate.match.fields}
    return {**record.prefix.fields, **in_message}
