"""Extract the program's output from the JSON lines that Docker and cloud loggers wrap it in.

Each JSON line stays one line. Line breaks inside its message become lone CRs.
"""

from __future__ import annotations

import contextlib
import functools
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic_core import from_json

from logdoctor.input.lines import as_one_line, count_lines

MESSAGE_KEYS = ("log", "message", "msg", "textPayload", "MESSAGE", "line", "text", "body", "event")
TRACEBACK_KEYS = (
    *("exception", "exc_info", "exc_text", "error", "err", "error.message", "error.stack_trace"),
    *("stack", "stack_trace", "stacktrace", "stackTrace", "traceback"),
)
MESSAGE_KEY = re.compile(f'"({"|".join(MESSAGE_KEYS)})" ?:'.encode())
# An optional prefix from the log shipper, then a JSON object.
JSON_LINE = re.compile(rb'^([^\n{]{0,200}[ :\]]|)(\{ ?"[^\r\n]*)', re.MULTILINE)
# JSON that follows an error's name is that error's message, so it is left alone.
ERROR_NAME = re.compile(rb"Error|error|Exception")
# A batch this small stays in the CPU cache, and one odd line sends little to the slow path.
BATCH_BYTES = 32 << 10


def has_json_lines(block: bytes) -> bool:
    return b"{" in block and bool(MESSAGE_KEY.search(block))


def unwrap_json_lines(block: bytes) -> bytes:
    """Replace each JSON line with its message, and keep all other lines."""
    batches = []
    start = 0
    while start < len(block):
        end = block.find(b"\n", start + BATCH_BYTES) + 1 or len(block)
        lines = block[start:end]
        batches.append(_unwrap_batch(lines) or JSON_LINE.sub(_unwrap_line, lines))
        start = end
    return b"".join(batches)


def _unwrap_batch(lines: bytes) -> bytes | None:
    """Parse all the lines in one call, or return None if they are not uniform.

    This is the fast path, for bare objects that all have their message under the same key.
    """
    key = MESSAGE_KEY.search(lines) if lines.startswith(b'{"') and lines.endswith(b"}\n") else None
    if key is None:
        return None
    try:
        entries = _decoder(key[1].decode())(lines)
    except (ValueError, RecursionError):
        return None
    if len(entries) != count_lines(lines):
        return None
    messages = [entry.message.rstrip("\r\n") for entry in entries]
    if "\n" in "".join(messages):
        return b"\n".join([*map(as_one_line, messages), b""])
    return "\n".join([*messages, ""]).encode()


@functools.cache
def _decoder(message_key: str) -> Callable[[bytes], list[Any]]:
    """Return a function that reads only this key of each line.

    It raises `ValueError` for a line that has a traceback, or a message key that ranks higher.
    """
    import msgspec  # few logs are JSON

    refused = [*MESSAGE_KEYS[: MESSAGE_KEYS.index(message_key)], *TRACEBACK_KEYS]
    keys = {"message": message_key, **{f"refused_{n}": key for n, key in enumerate(refused)}}
    fields = [(name, str) if name == "message" else (name, None, None) for name in keys]
    return msgspec.json.Decoder(
        msgspec.defstruct("Entry", fields, rename=keys, gc=False)
    ).decode_lines


def _unwrap_line(line: re.Match[bytes]) -> bytes:
    prefix, json_text = line.groups()
    if ERROR_NAME.search(prefix) or not MESSAGE_KEY.search(json_text):
        return line[0]
    message = _find_message(_parse_object(json_text))
    if message is None:
        return line[0]
    return prefix + as_one_line(message).replace(b"\r", b"\r" + prefix)


def _parse_object(json_text: bytes) -> Any:
    """Return the object, or an empty one if the JSON is invalid."""
    with contextlib.suppress(ValueError):
        return from_json(json_text, cache_strings="keys")
    # Python's parser is slower, but it accepts half of a surrogate pair.
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(json_text)
    return {}


def _find_message(outer: dict[str, Any]) -> str | None:
    """Return the message and any traceback, from the object or from one directly inside it."""
    for fields in (outer, *outer.values()):
        if not isinstance(fields, dict):
            continue
        for key in MESSAGE_KEYS:
            if isinstance(message := fields.get(key), str):
                errors = [fields[name] for name in TRACEBACK_KEYS if name in fields]
                return "\n".join([message, *_error_texts(errors)])
    return None


def _error_texts(errors: list[Any]) -> Iterator[str]:
    """A logger may give an error as a string, a list of lines, or an object with a message."""
    for error in errors:
        if isinstance(error, dict):
            values = map(error.get, (*MESSAGE_KEYS, *TRACEBACK_KEYS))
            yield from _error_texts([value for value in values if not isinstance(value, dict)])
        elif isinstance(error, list):
            yield from (line.rstrip("\n") for line in error if isinstance(line, str))
        elif isinstance(error, str):
            yield error.rstrip("\n")
