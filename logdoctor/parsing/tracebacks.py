"""Read a Python traceback: its exception, the exception's whole message, and the user's frame.

A traceback runs from its *heading*, `Traceback (most recent call last)`, to the line that names the
exception. The patterns for its lines are in `grammars/tracebacks.lark`.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from logdoctor.events import CrashStack, Traceback
from logdoctor.events.process import LibraryCall
from logdoctor.input.lines import (
    Line,
    count_lines,
    line_at,
    lines_before,
    lines_from,
    squeezed_lines_from,
)
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.prefixes import Prefix, prefix_of
from logdoctor.parsing.records import MIN_GUESSED_WRAP_WIDTH
from logdoctor.phrases import shortened

MAX_OTHER_RANK_LINES = 64  # in a row
MAX_STRAY_LINES = 6  # in a row: lines from other writers, or pieces of wrapped lines
MAX_LINES_ABOVE = 4
MAX_LINES_BELOW = 400  # TensorFlow puts a whole second stack between the parts of a message
MAX_MESSAGE_LINES = 40
MAX_PACKAGES = 8
MAX_LINE_LENGTH = 1200
WRAP_WIDTH_SAMPLE_LINES = 60


class Row(NamedTuple):
    """A line, with its text stripped of launcher tags, box edges and indentation."""

    line: Line
    prefix: Prefix
    indent: int
    text: str


@dataclass
class Frames:
    """Collects what is needed from a stack's frames, one row at a time."""

    first_function: str | None = None
    first_file: str | None = None
    is_spawned: bool = False
    # The last frame that is not in a library, as fields of the event.
    user_frame: dict[str, Any] = field(default_factory=dict)
    packages: list[str] = field(default_factory=list)
    calls: list[LibraryCall] = field(default_factory=list)
    ends_in_library: bool | None = None
    _awaits_library_code: bool = False
    _in_user_code: bool = False

    def add(self, row: Row) -> bool:
        """Add the row if it is a frame or a frame's source line, and return True if it was."""
        for kind in ("FRAME", "CELL_FRAME", "IPYTHON_FRAME"):
            if frame := pattern(kind).match(row.text):
                self._add_frame(frame["file"], frame["line"], frame.groupdict().get("function"))
                return True
        if marked := pattern("MARKED_SOURCE").match(row.text):
            self._add_library_code(marked["code"])
            if self._in_user_code:
                self.user_frame |= {
                    "file_line": marked["line"],
                    "code": shortened(marked["code"], MAX_LINE_LENGTH),
                }
            return True
        if row.indent and row.text and not row.text[0].isdigit():
            self._add_library_code(row.text)
        is_source = self._in_user_code and "code" not in self.user_frame and row.indent and row.text
        if is_source and not row.text[:1].isdigit() and not pattern("UNDERLINE").match(row.text):
            self.user_frame["code"] = shortened(row.text, MAX_LINE_LENGTH)
            return True
        return False

    def _add_frame(self, file: str, line: str | None, function: str | None) -> None:
        self.first_function = self.first_function or function
        self.first_file = self.first_file or file
        self.is_spawned |= bool(pattern("SPAWN_FUNCTION").match(function or ""))
        self.ends_in_library = bool(pattern("LIBRARY_FILE").match(file))
        self._in_user_code = not self.ends_in_library
        package = pattern("PACKAGE").search(file)
        if package and self.packages[-1:] != [package["name"]]:
            self.packages = [*self.packages, package["name"]][-MAX_PACKAGES:]
        if self._in_user_code:
            self.user_frame = {"file": file, "file_line": line, "function": function}
            self.calls = []
        elif package:
            self._add_call(package["name"].removesuffix(".py"), function)
        self._awaits_library_code = bool(package and self.ends_in_library)

    def _add_call(self, module: str, function: str | None) -> None:
        is_importing = function == "<module>"
        if self.calls and self.calls[-1].module == module:
            is_importing |= self.calls.pop().is_importing
        self.calls = [*self.calls, LibraryCall(module, is_importing)][-MAX_PACKAGES:]

    def _add_library_code(self, code: str) -> None:
        if self._awaits_library_code:
            self.calls[-1] = self.calls[-1]._replace(code=shortened(code, MAX_LINE_LENGTH))
        self._awaits_library_code = False


def read_traceback(block: bytes, start: int) -> Traceback | None:
    """Return the traceback whose heading is at `start`, or None if it is cut off."""
    rows = _same_rank_rows(squeezed_lines_from(block, start))
    heading = next(rows)
    found = pattern("HEADING").search(heading.text)
    heading_class = found["name"] if found else None  # only IPython's heading names the class
    frames, strays = Frames(), 0
    for row in rows:
        is_inside = row.indent > heading.indent or bool(heading_class)
        if is_inside:
            frames.add(row)
        if _is_exception(row, heading, heading_class, is_after_stray=strays > 0):
            rows_above = _rows_above(block, heading)
            above = [nearby.text for nearby in rows_above]
            is_nested = bool(found and found["nested"] is not None)
            fields = {
                "setting": _setting(above, frames, is_cell=bool(heading_class)),
                "is_chained": is_nested or any(map(pattern("ABOVE_CHAINED").search, above)),
                "handling": _handling(rows_above, frames),
                "logged_at": rows_above[-1].prefix.value(rows_above[-1].line.text, "stamp"),
                "outermost_file": frames.first_file,
                "is_spawned": frames.is_spawned,
                "lines_above": count_lines(block, start, row.line.start),
            }
            return _traceback(block, row, frames, fields)
        is_stray = row.text and not is_inside and "BOX" not in row.prefix.kinds
        strays = strays + 1 if is_stray else 0
        if strays > MAX_STRAY_LINES or (
            pattern("HEADING").match(row.text) and frames.first_function
        ):
            break
    return None


def read_bare_exception(block: bytes, start: int, name: str) -> Traceback:
    """Read an exception that has no heading: a syntax error, or one that was pasted alone."""
    row, *above = itertools.islice(
        _same_rank_rows(_lines_upwards(block, start)), MAX_LINES_ABOVE + 1
    )
    frames = Frames()
    for indented in reversed(list(itertools.takewhile(lambda row: row.indent, above))):
        frames.add(indented)
    fields = {"setting": "bare", "name": name, "handling": handling_in(row.text)}
    return _traceback(block, row, frames, fields)


def read_crash_stack(block: bytes, start: int) -> CrashStack:
    """Read faulthandler's stack, which lists the innermost frame first, up to the user's code."""
    library = None
    rows = itertools.islice(_same_rank_rows(lines_from(block, start)), MAX_LINES_BELOW)
    for above, row in itertools.pairwise(rows):
        frames = Frames()
        if not (frames.add(row) or (row.text and _is_wrapped(block, above.line))):
            break
        if frames.user_frame:
            return CrashStack(library=library, **frames.user_frame)
        package = pattern("PACKAGE").search(row.text)
        library = library or (package["name"] if package else None)
    return CrashStack(library=library)


def find_error_line(block: bytes, end: int, max_lines: int) -> Row | None:
    """Return the nearest line above `end` that looks like an error from the program itself."""
    for line in itertools.islice(lines_before(block, end), max_lines):
        row = _row(line)
        if row.prefix.is_progress:
            break
        is_info_or_warning = row.prefix.value(line.text, "level") in ("I", "W", "WARNING")
        is_from_launcher = pattern("LAUNCHER_LINE").match(line.text[row.prefix.body :])
        if pattern("ERROR_LINE").match(row.text) and not (
            is_info_or_warning or is_from_launcher or row.indent
        ):
            return row
    return None


def _row(line: Line) -> Row:
    prefix = prefix_of(line.text)
    body = line.text[prefix.body :].rstrip(" │")
    if "bar" in prefix.kinds or "native" in prefix.kinds:
        body = line.text[prefix.message :]
    margin = pattern("MARGIN").match(body.lstrip())
    if margin:  # of an exception group
        body = body.lstrip()[margin.end() :]
    indent = len(body) - len(body.lstrip())
    if "BOX" in prefix.kinds:
        indent += 1
    return Row(line, prefix, indent, body.strip())


def _lines_upwards(block: bytes, start: int) -> Iterator[Line]:
    return itertools.chain([line_at(block, start)], lines_before(block, start))


def _same_rank_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """Yield the first line, and every later one that is not clearly from another rank."""
    rank, skipped = None, 0
    for position, row in enumerate(map(_row, lines)):
        row_rank = row.prefix.value(row.line.text, "rank")
        if position == 0:
            rank = row_rank
        if row_rank == rank or (row_rank is None and not row.prefix.starts_message):
            skipped = 0
            yield row
        elif (skipped := skipped + 1) > MAX_OTHER_RANK_LINES:
            return


def _is_exception(
    row: Row, heading: Row, heading_class: str | None, *, is_after_stray: bool
) -> bool:
    """Return True if the row is the line that names the exception."""
    if heading_class:
        return row.text.partition(":")[0].rpartition(".")[2] == heading_class.rpartition(".")[2]
    if row.indent > heading.indent or not pattern("EXCEPTION").match(row.text):
        return False
    return bool(pattern("USUAL_CLASS").match(row.text)) or not is_after_stray


def _rows_above(block: bytes, heading: Row) -> list[Row]:
    """Return the heading, which may share its line with other output, and the row above it."""
    rows = itertools.islice(
        _same_rank_rows(_lines_upwards(block, heading.line.start)), MAX_LINES_ABOVE
    )
    return [row for row in rows if row.text][:2]


def _handling(above: list[Row], frames: Frames) -> str | None:
    """Return `Traceback.handling`. `above` begins with the heading."""
    # PyTorch tags a traceback with its rank only in its excepthook.
    is_from_hook = "TORCH_RANK" in above[0].prefix.kinds and frames.first_function == "<module>"
    has_exited = any(pattern("ABOVE_EXITED").search(row.text) for row in above)
    is_at_top = pattern("INTERPRETER_FUNCTION").match(frames.first_function or "")
    if is_from_hook or has_exited or is_at_top:
        return "uncaught"
    return handling_in(" ".join(row.line.text for row in above if not row.prefix.starts_message))


def handling_in(text: str) -> str | None:
    """Return what the program says that it does after an error: give up or retry."""
    if pattern("GIVING_UP").search(text):
        return "gave_up"
    return "retried" if pattern("RETRYING").search(text) else None


def _setting(above: list[str], frames: Frames, *, is_cell: bool) -> str:
    """Return `Traceback.setting`, which is where the exception was raised."""
    for setting in ("ignored", "worker"):
        if any(map(pattern(f"ABOVE_{setting.upper()}").search, above)):
            return setting
    if is_cell:
        return "cell"
    is_outermost = pattern("OUTERMOST_FUNCTION").match(frames.first_function or "")
    return "script" if is_outermost or any(map(pattern("ABOVE_EXITED").search, above)) else "inner"


def _traceback(block: bytes, row: Row, frames: Frames, fields: dict[str, Any]) -> Traceback:
    """Build the event for the exception in `row`, with the rest of its message."""
    row, below = _repair_interleaving(row, _message_rows(block, row))
    kept = [part for part in below if part.text and not frames.add(part)]
    lines = [
        " " * min(4, part.indent) + shortened(part.text, MAX_LINE_LENGTH)
        for part in _without_source(kept, below)
    ]
    if len(lines) > MAX_MESSAGE_LINES:
        half = MAX_MESSAGE_LINES // 2
        lines[half:-half] = ["…"]
    end = below[-1].line if below else row.line
    found = pattern("EXCEPTION").match(row.text)
    place = {name: row.prefix.value(row.line.text, name) for name in ("rank", "host", "stamp")}
    return Traceback.model_validate(
        {
            "name": found["name"] if found else row.text.partition(":")[0],
            "text": shortened(row.text, MAX_LINE_LENGTH),
            "more": lines,
            "is_about_gpu": any(map(pattern("ABOUT_GPU").search, [row.text, *lines])),
            "lines_below": count_lines(block, row.line.start, end.start),
            "packages": frames.packages,
            "calls": frames.calls,
            "ends_in_library": frames.ends_in_library,
            **place,
            **frames.user_frame,
            **fields,
        }
    )


def _repair_interleaving(row: Row, below: list[Row]) -> tuple[Row, list[Row]]:
    """Rejoin a class and its message, which another process's output can come between."""
    name = row.text.partition(":")[0]
    if below and name == row.text and below[0].text.startswith(":"):
        return row._replace(text=name + below[0].text), below[1:]
    if row.text.endswith(name) and row.text != name:
        return row._replace(text=row.text.removesuffix(name)), []
    return row, below


def _without_source(kept: list[Row], below: list[Row]) -> list[Row]:
    """Drop the source lines of a stack inside the message. They say less than the other lines."""
    after_frames = {
        id(row)
        for above, row in itertools.pairwise(below)
        if pattern("FRAME").match(above.text) and row.indent > above.indent
    }
    return [row for row in kept if id(row) not in after_frames]


def _message_rows(block: bytes, first: Row) -> list[Row]:
    """Return the rows below `first` that belong to its exception's message.

    Nothing marks the end of a message. So rows are collected, but kept only up to the last one that
    is clearly connected to it.
    """
    rows: list[Row] = []
    confirmed = 0
    above = first
    for row in itertools.islice(
        _same_rank_rows(lines_from(block, first.line.start)), 1, MAX_LINES_BELOW
    ):
        if _ends_message(row, first):
            break
        rows.append(row)
        # A notebook or a JSON record holds the message in one piece.
        is_same_piece = b"\n" not in block[first.line.start : row.line.start]
        is_next = len(rows) == confirmed + 1
        is_after_text = any(skipped.text for skipped in rows[confirmed:-1])
        is_announced = above.text.endswith((":", ",")) or row.text.startswith(": ")
        is_expected = is_announced and not is_after_text
        is_continuation = is_next and (
            row.indent > first.indent
            or pattern("SENTENCE").match(row.text)
            or _is_wrapped(block, above.line)
        )
        if row.text and (
            is_same_piece or is_expected or is_continuation or _is_known_part(row, rows)
        ):
            confirmed, above = len(rows), row
        elif (
            sum(1 for stray in rows[confirmed:] if stray.text and not stray.indent)
            > MAX_STRAY_LINES
        ):
            break
    return rows[:confirmed]


def _is_wrapped(block: bytes, line: Line) -> bool:
    """Return True if the line is as long as the longest above it, like a full terminal line."""
    above = itertools.islice(lines_before(block, line.start), WRAP_WIDTH_SAMPLE_LINES)
    width = max((len(other.text) for other in above), default=0)
    return len(line.text) >= MIN_GUESSED_WRAP_WIDTH and width - len(line.text) in (0, 1)


def _is_known_part(row: Row, rows: list[Row]) -> bool:
    """Return True for a known part of a message.

    A second exception line counts only if a stack precedes it.
    """
    if not pattern("MESSAGE_PART").match(row.text):
        return False
    is_below_stack = any(pattern("FRAME").match(recent.text) for recent in rows[-5:])
    return is_below_stack or not pattern("USUAL_CLASS").match(row.text)


def _ends_message(row: Row, first: Row) -> bool:
    """Return True if the row is clearly not part of the message that begins at `first`."""
    has_own_prefix = len(row.prefix.tags) > len(first.prefix.tags)
    if row.indent > first.indent and not has_own_prefix and "bar" not in row.prefix.kinds:
        return bool(pattern("HEADING").search(row.text))
    opens = "OPENER" in row.prefix.kinds and not pattern("MESSAGE_PART").match(row.text)
    is_new = row.prefix.starts_message and not pattern("MESSAGE_PART").search(row.text)
    is_foreign = pattern("NOT_MESSAGE").match(row.text) or pattern("HEADING").search(row.text)
    return bool(has_own_prefix or opens or is_new or is_foreign)
