"""What the relay and the analysis process say to each other.

Up come lines of JSON, and down go frames. The first frame is a `Brief`. From then on the analysis
sends a `Request`, and gets pieces of the logs and then a `Standing`.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple

HEADER = struct.Struct("!cBdI")  # kind, log, time, length
GAP_SIZES = struct.Struct("!QQ")
TEXT, GAP, CONTROL = b"T", b"G", b"C"


class Text(NamedTuple):
    time: float  # Unix time, at which the relay read it
    data: bytes


class Gap(NamedTuple):
    """Whole lines that were left out."""

    size: int
    lines: int


Piece = Text | Gap


@dataclass(frozen=True)
class Brief:
    options: dict[str, Any]
    sources: list[str]  # the logs' names; the first is the main one
    width: int
    colour: bool
    started: float
    command: list[str] = field(default_factory=list)  # empty for a pipe
    job: int | None = None  # its process
    folder: str | None = None  # the probe's
    writers: list[tuple[int, str]] = field(default_factory=list)  # of a pipe: each PID and name
    may_retry: bool = False
    is_saved: bool = False  # no job is waiting, so all of the log is read, however long it takes
    is_late: bool = False  # the job has ended, and there is nothing left to sample
    is_trial: bool = False  # of the options alone


class Request(NamedTuple):
    """For one log."""

    size: int  # how much to send
    counted: tuple[int, int] | None  # the bytes so far, and the lines in them


@dataclass(frozen=True)
class Ending:
    exit_status: int | None = None
    oom_kills: int | None = None
    was_stopped: bool = False
    stopped_for: str | None = None  # by --stop-on
    notes: list[str] = field(default_factory=list)
    is_shared: bool = False  # a log holds other processes' lines too


class Standing(NamedTuple):
    time: float
    left: list[int]  # of each log, the bytes that still wait
    ending: dict[str, Any] | None  # an `Ending`, once the job has ended


@dataclass(frozen=True)
class Result:
    """The last line."""

    text: str = ""
    complaint: str | None = None
    is_bad_input: bool = False  # the complaint is about the options
    fails: bool = False  # by --fail-on
    safe_change: dict[str, str | None] = field(default_factory=dict)  # of an error's first fix


def write_piece(stream: IO[bytes], log: int, piece: Piece) -> None:
    if isinstance(piece, Gap):
        stream.write(HEADER.pack(GAP, log, 0, GAP_SIZES.size) + GAP_SIZES.pack(*piece))
    else:
        stream.write(HEADER.pack(TEXT, log, piece.time, len(piece.data)))
        stream.write(piece.data)


def write_control(stream: IO[bytes], message: object) -> None:
    payload = json.dumps(message).encode()
    stream.write(HEADER.pack(CONTROL, 0, 0, len(payload)) + payload)
    stream.flush()


def read_frames(stream: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """Each is a log's number, and a piece or else a control message."""
    while len(opening := stream.read(HEADER.size)) == HEADER.size:
        kind, log, time, length = HEADER.unpack(opening)
        payload = stream.read(length)
        if kind == TEXT:
            yield log, Text(time, payload)
        else:
            yield log, Gap(*GAP_SIZES.unpack(payload)) if kind == GAP else json.loads(payload)
