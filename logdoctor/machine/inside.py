"""What only watching a job shows: its own settings, its arrays, its growth and its hang."""

from __future__ import annotations

from typing import NamedTuple


class Source(NamedTuple):
    path: str
    text: str | None = None  # None if it cannot be read, or has changed since the job started


class Setting(NamedTuple):
    """A variable that the program set itself, or with None, removed."""

    name: str
    value: str | None
    file: Source | None = None  # the program's own, even where a library did it
    line: int = 0
    library: str | None = None
    is_default: bool = False  # a value from the shell would have been kept
    late_for: str | None = None  # the framework that had already read the variable
    script: Source | None = None  # the main one

    @property
    def place(self) -> str | None:
        return f"{self.file.path}:{self.line}" if self.file else None


class ArrayGroup(NamedTuple):
    dtype: str
    shape: tuple[int, ...]
    size: int  # of one, on one device
    number: int

    @property
    def total(self) -> int:
        return self.size * self.number


class Holding(NamedTuple):
    """What a framework said of its fullest device, just after the job's last exception."""

    framework: str
    limit: int | None = None
    reserved: int | None = None
    in_use: int | None = None
    peak: int | None = None
    arrays: tuple[ArrayGroup, ...] = ()  # largest first


class Rise(NamedTuple):
    """The job held more of a GPU than ever before, after so many steps."""

    steps: int
    held: int


class Stuck(NamedTuple):
    """A process of a stalled job."""

    pid: int
    name: str
    rank: int | None = None
    frames: tuple[str, ...] = ()  # of its main thread, outermost first


class Stall(NamedTuple):
    seconds: float
    processes: tuple[Stuck, ...] = ()
    gpu: str | None = None  # idle or spinning, where NVML could tell
    has_ended: bool = False  # the job went on after it
