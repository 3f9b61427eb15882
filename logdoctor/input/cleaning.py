"""Taking the program's own text out of the JSON records that log shippers wrap it in.

Removing what terminals, editors and log shippers add, without moving any line.

A line break inside one original line becomes a lone CR, which ends a line without counting as one.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import json
import operator
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from logdoctor.input.lines import as_one_line, count_lines
from logdoctor.input.search import PresenceSearch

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


LONGEST_LINE = 8 << 10
SMALL_BLOCK = 256 << 10  # a larger one is worth loading hyperscan for

CRLF, SYSLOG_BREAK = b"\r\n", b"#012"
COLOUR_RESETS = (b"[0m", b"[39m")
JSON_KEYS = tuple(f'"{key}"'.encode() for key in MESSAGE_KEYS)
SIGNS = (CRLF, SYSLOG_BREAK, *COLOUR_RESETS, *JSON_KEYS)

BYTE_ORDER_MARK = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff")
ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)?|[()]\w|[=>78M])?")
COLOUR_WITHOUT_ESCAPE = re.compile(
    rb"(?:#033|\^\[|\\x1b|\\u001b|\xef\xbf\xbd|\xe2\x90\x9b)?\[[\d;]+m"
)
NO_BREAK_SPACE = re.compile(rb"\xc2\xa0|(?<![\x80-\xff])\xa0+")
BACKSPACES = re.compile(rb"\x08+")
TYPO = re.compile(rb"[^\x08\r\n]\x08(?!\x08)")


def clean(block: bytes) -> bytes:
    """Each step is guarded by a test that costs almost nothing on an ordinary log."""
    block = without_wide_padding(block)
    if b"\x1b" in block:
        block = ESCAPE.sub(b"", block)
    signs = _signs_in(block)
    if CRLF in signs:
        block = block.replace(CRLF, b"\n")
    if not signs.isdisjoint(JSON_KEYS) and holds_records(block):
        block = unwrapped(block)
        if b"\x1b" in block:
            block = ESCAPE.sub(b"", block)
        signs = _signs_in(block)
    if not signs.isdisjoint(COLOUR_RESETS):
        block = COLOUR_WITHOUT_ESCAPE.sub(b"", block)
    if SYSLOG_BREAK in signs:
        block = block.replace(SYSLOG_BREAK, b"\r")
    if b"\xa0" in block:
        block = NO_BREAK_SPACE.sub(b" ", block)
    if b"\x08" in block:
        # One backspace erases a character; a run of them redraws a progress bar.
        block = BACKSPACES.sub(b"\r", TYPO.sub(b"", block))
    return _break_long_lines(block)


def without_wide_padding(text: bytes) -> bytes:
    """Drops NULs and a leading byte-order mark."""
    if b"\0" in text:
        text = text.translate(None, b"\0")
    mark = BYTE_ORDER_MARK.match(text)
    return text[mark.end() :] if mark else text


def _signs_in(block: bytes) -> set[bytes]:
    if len(block) > SMALL_BLOCK and (search := _compiled_signs()):
        return search.present_in(block)
    return {sign for sign in SIGNS if sign in block}


@functools.cache
def _compiled_signs() -> PresenceSearch | None:
    try:
        return PresenceSearch(SIGNS)
    except ImportError:  # hyperscan has no wheel for this machine
        return None


def _break_long_lines(block: bytes) -> bytes:
    """So that no later step meets an unbounded line."""
    cuts = []
    start = 0
    while (end := start + LONGEST_LINE) < len(block):
        # The last line end within reach: an ordinary log is crossed in long strides.
        start = block.rfind(b"\n", start, end) + 1 or block.rfind(b"\r", start, end) + 1
        if not start:
            cuts.append(start := end)
    if not cuts:
        return block
    return b"\r".join(block[a:b] for a, b in zip([0, *cuts], [*cuts, len(block)], strict=True))
