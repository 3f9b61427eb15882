"""Taking the program's own text out of the JSON records that log shippers wrap it in."""

from __future__ import annotations

import contextlib
import itertools
import json
import operator
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from logdoctor.reading.lines import as_one_line, count_lines

# A record, after anything that a shipper put before it. After an error's name, it is its message.
JSON_LINE = re.compile(rb'^([^\n{]{0,200}[ :\]]|)(\{ ?"[^\r\n]*)', re.MULTILINE)
ERROR_NAME = re.compile(rb"Error|error|Exception")
MESSAGE_KEYS = ("log", "message", "msg", "textPayload", "MESSAGE", "line", "text", "body", "event")
TRACEBACK_KEYS = (
    *("exception", "exc_info", "exc_text", "error", "err", "error.message", "error.stack_trace"),
    *("stack", "stack_trace", "stacktrace", "stackTrace", "traceback"),
)
MESSAGE_KEY = re.compile(f'"(?:{"|".join(MESSAGE_KEYS)})" ?:'.encode())
# Small enough that its records stay in the processor's cache, and that one odd line spoils little.
RUN = 32 << 10


def holds_records(text: bytes) -> bool:
    return b"{" in text and bool(MESSAGE_KEY.search(text))


def unwrapped(block: bytes) -> bytes:
    pieces = []
    start = 0
    while start < len(block):
        end = block.find(b"\n", start + RUN) + 1 or len(block)
        lines = block[start:end]
        pieces.append(_all_at_once(lines) or JSON_LINE.sub(_one_record, lines))
        start = end
    return b"".join(pieces)


def _all_at_once(lines: bytes) -> bytes | None:
    """For lines that are all bare records with their message under one key, as Docker's are."""
    if not (lines.startswith(b'{"') and lines.endswith(b"}\n")):
        return None
    # Anything else shows itself by one of these errors.
    with contextlib.suppress(ValueError, TypeError, KeyError, StopIteration):
        records = from_json(b"[%b]" % lines[:-1].replace(b"\n", b","), cache_strings="keys")
        keys = set().union(*records)
        message = operator.itemgetter(next(key for key in MESSAGE_KEYS if key in keys))
        if len(records) == count_lines(lines) and keys.isdisjoint(TRACEBACK_KEYS):
            texts = list(map(str.rstrip, map(message, records), itertools.repeat("\r\n")))
            if "\n" in "".join(texts):
                return b"\n".join([*map(as_one_line, texts), b""])
            return "\n".join([*texts, ""]).encode()
    return None


def _one_record(line: re.Match[bytes]) -> bytes:
    prefix, record = line.groups()
    if ERROR_NAME.search(prefix) or not MESSAGE_KEY.search(record):
        return line[0]
    text = _message_in(_parsed(record))
    return line[0] if text is None else prefix + as_one_line(text).replace(b"\r", b"\r" + prefix)


def _message_in(record: dict[str, Any]) -> str | None:
    for holder in (record, *record.values()):
        for key in MESSAGE_KEYS if isinstance(holder, dict) else ():
            if isinstance(text := holder.get(key), str):
                if holder.keys().isdisjoint(TRACEBACK_KEYS):
                    return text
                return "\n".join([text, *_strings_in([*map(holder.get, TRACEBACK_KEYS)])])
    return None


def _strings_in(values: list[Any]) -> Iterator[str]:
    """A logger may give an error as a list of lines, or as an object with its own message."""
    for value in values:
        if isinstance(value, dict):
            inner = map(value.get, (*MESSAGE_KEYS, *TRACEBACK_KEYS))
            yield from _strings_in([part for part in inner if not isinstance(part, dict)])
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, str):
                yield part.rstrip("\n")


def _parsed(record: bytes) -> Any:
    """pydantic's parser is the faster, and Python's also takes half of a surrogate pair."""
    try:
        return from_json(record, cache_strings="keys")
    except ValueError:
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(record)
    return {}
