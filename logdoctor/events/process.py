"""How a process ends, and which framework it ran."""

from __future__ import annotations

from typing import Literal

from logdoctor.data import signals
from logdoctor.events.base import Context
from logdoctor.events.loops import Loop
from logdoctor.events.values import Label


class TracebackStarted(Context):
    pass


class ExceptionRaised(Context):
    name: Label
    message: str = ""


class Traceback(Context):
    """An exception with all that belongs to it. It stands on the line that names the class.

    Its `setting` is where it was raised: in a `script`'s outermost code, a notebook's `cell`, a
    `worker` thread or process, or `inner` code that may have caught it. One that is `ignored` ended
    nothing, and a `bare` one has no heading.
    """

    identity = ("setting",)
    is_told_by_text = True
    setting: Literal["script", "cell", "worker", "inner", "ignored", "bare"]
    name: str
    more: tuple[str, ...] = ()  # the lines of its message after the first
    lines_above: int = 0
    lines_below: int = 0
    is_chained: bool = False  # it came from the one above
    is_about_gpu: bool = False
    # uncaught: the process certainly ended. Otherwise, what the program logged that it would do.
    handling: Literal["uncaught", "gave_up", "retried"] | None = None
    logged_at: str | None = None  # the stamp of the line above its heading
    outermost_file: str | None = None
    packages: tuple[str, ...] = ()  # that its frames pass through, outermost first
    ends_in_library: bool | None = None  # None if it shows no frame
    # The last frame that is not a library's.
    file: str | None = None
    file_line: int | None = None
    function: str | None = None
    code: str | None = None


class CrashStack(Context):
    """What faulthandler printed: the last frame of the program's own, and the package it was in."""

    file: str | None = None
    file_line: int | None = None
    function: str | None = None
    code: str | None = None
    library: str | None = None


class LastWords(Context):
    """A line that sounds like a complaint, just above a launcher's report or the log's end."""

    is_told_by_text = True


class OpeningRepeated(Context):
    """The log's first two lines stand again below a traceback, as when a job is run again."""


class Crashed(Context):
    form: Literal["check", "abort", "shell", "bus", "killed"]
    signal: str | None = None

    @property
    def signal_number(self) -> int | None:
        return signals.signal_number(self.signal or self.form.replace("bus", "bus error"))


class FatalLine(Context):
    is_told_by_text = True
    is_incidental = True


class FrameworkSign(Context):
    """`xla` is a sign of JAX or of TensorFlow."""

    is_incidental = True
    is_read_in_source = True
    is_per_process = False
    form: Literal["jax", "xla", "tensorflow", "pytorch"]


class Noise(Context):
    form: str


class OwnReport(Context):
    form: Literal["start", "end"]


class LogEnd(Context):
    """The log's tail. `line` is its last line, or 0 if it holds no text."""

    loops: tuple[Loop, ...] = ()
    progress_line: int | None = None  # the last that shows the job at work
    cells: tuple[tuple[int, int], ...] = ()  # of a notebook: each one's line and execution count
    ranks: tuple[int, ...] = ()  # those that printed anything near the start
