"""What the relay and the analysis process say to each other.

Down go frames: a kind, a length and a payload. Up come lines of JSON.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

HEADER = struct.Struct("!cI")
LOG = b"L"
CONTROL = b"C"


@dataclass(frozen=True)
class Brief:
    """The first frame."""

    options: dict[str, Any]
    width: int
    colour: bool
    started: float
    command: list[str] = field(default_factory=list)  # empty for a pipe
    pipe_inode: int | None = None
    is_late: bool = False  # the job has ended, and there is nothing left to sample


@dataclass(frozen=True)
class Ending:
    """The last frame."""

    exit_status: int | None = None
    oom_kills: int | None = None
    was_stopped: bool = False
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Result:
    """The last line."""

    text: str = ""
    complaint: str | None = None
    is_bad_input: bool = False  # the complaint is about the options
    fails: bool = False  # by --fail-on
    safe_change: dict[str, str | None] = field(default_factory=dict)  # of an error's first fix


def header(kind: bytes, payload: bytes) -> bytes:
    return HEADER.pack(kind, len(payload))


def control(**message: object) -> bytes:
    payload = json.dumps(message).encode()
    return header(CONTROL, payload) + payload


def frames(stream: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    while len(opening := stream.read(HEADER.size)) == HEADER.size:
        kind, length = HEADER.unpack(opening)
        yield kind, stream.read(length)
