"""Reading a whole traceback: an exception of any class, its message, and the user's frame."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from logdoctor.events import CrashStack, Traceback
from logdoctor.input.lines import (
    Line,
    count_lines,
    line_at,
    lines_before,
    lines_from,
    squeezed_lines_from,
)
from logdoctor.parsing.patterns import pattern
from logdoctor.parsing.prefixes import Prefix, prefix_of
from logdoctor.parsing.records import NARROWEST_GUESS

MOST_OTHER_RANKS = 64  # lines in a row
MOST_STRAYS = 6  # lines of other writers, or pieces of wrapped ones, in a row
LINES_ABOVE = 4
LINES_BELOW = 400  # TensorFlow puts a whole second stack between the parts of a message
MOST_MESSAGE_LINES = 40
MOST_PACKAGES = 8
LONGEST_LINE = 1200
LINES_THAT_SHOW_WIDTH = 60


class Row(NamedTuple):
    """A line of one process, without what its launcher put before it."""

    line: Line
    prefix: Prefix
    indent: int
    text: str


@dataclass
class Frames:
    first_function: str | None = None
    first_file: str | None = None
    own: dict[str, Any] = field(default_factory=dict)
    packages: list[str] = field(default_factory=list)
    ends_in_library: bool | None = None
    _wants_code: bool = False

    def take(self, row: Row) -> bool:
        """Whether the row was a frame, or the line of source that belongs to one."""
        kinds = ("FRAME", "CELL_FRAME", "IPYTHON_FRAME")
        if found := next(filter(None, (pattern(kind).match(row.text) for kind in kinds)), None):
            function = found.groupdict().get("function")
            self.first_function = self.first_function or function
            self.first_file = self.first_file or found["file"]
            self._wants_code = not pattern("LIBRARY_FILE").match(found["file"])
            self.ends_in_library = not self._wants_code
            package = pattern("PACKAGE").search(found["file"])
            if package and self.packages[-1:] != [package["name"]]:
                self.packages = [*self.packages[1 - MOST_PACKAGES :], package["name"]]
            if self._wants_code:
                self.own = {"file": found["file"], "file_line": found["line"], "function": function}
            return True
        if marked := pattern("MARKED_SOURCE").match(row.text):
            if self._wants_code:
                self.own |= {"file_line": marked["line"], "code": marked["code"][:LONGEST_LINE]}
            return True
        is_source = self._wants_code and "code" not in self.own and row.indent and row.text
        if is_source and not row.text[:1].isdigit() and not pattern("UNDERLINE").match(row.text):
            self.own["code"] = row.text[:LONGEST_LINE]
            return True
        return False


def from_heading(block: bytes, start: int) -> Traceback | None:
    """The traceback that begins on this line. None if it is cut off."""
    rows = _rows(squeezed_lines_from(block, start))
    heading = next(rows)
    found = pattern("HEADING").search(heading.text)
    named = found and found["name"]
    frames, strays = Frames(), 0
    for row in rows:
        is_frame = frames.take(row) if row.indent > heading.indent or named else False
        if _is_exception(row, heading, named, is_after_stray=strays > 0):
            rows_above = _rows_above(block, heading)
            above = [each.text for each in rows_above]
            is_nested = bool(found and found["nested"])
            facts = {
                "setting": _setting(above, frames, is_cell=bool(named)),
                "is_chained": is_nested or any(map(pattern("ABOVE_CHAINED").search, above)),
                "handling": _handling(rows_above, frames),
                "logged_at": rows_above[-1].prefix.value(rows_above[-1].line.text, "stamp"),
                "outermost_file": frames.first_file,
                "lines_above": count_lines(block[start : row.line.start]),
            }
            return _traceback(block, row, frames, facts)
        is_part = is_frame or named or row.indent > heading.indent or "BOX" in row.prefix.kinds
        strays = 0 if is_part or not row.text else strays + 1
        if strays > MOST_STRAYS or (pattern("HEADING").match(row.text) and frames.first_function):
            break
    return None


def from_exception(block: bytes, start: int, name: str) -> Traceback:
    """For an exception with no heading in sight: a syntax error, or one that was pasted alone."""
    row, *above = itertools.islice(_rows(_from_here_up(block, start)), LINES_ABOVE + 1)
    frames = Frames()
    for each in reversed(list(itertools.takewhile(lambda each: each.indent, above))):
        frames.take(each)
    facts = {"setting": "bare", "name": name, "handling": handling_in(row.text)}
    return _traceback(block, row, frames, facts)


def crash_stack(block: bytes, start: int) -> CrashStack:
    """faulthandler lists the innermost frame first."""
    library = None
    for above, row in itertools.pairwise(
        itertools.islice(_rows(lines_from(block, start)), LINES_BELOW)
    ):
        frames = Frames()
        if not (frames.take(row) or (row.text and _is_wrapped(block, above.line))):
            break
        if frames.own:
            return CrashStack(library=library, **frames.own)
        package = pattern("PACKAGE").search(row.text)
        library = library or (package["name"] if package else None)
    return CrashStack(library=library)


def last_words(block: bytes, end: int, most_lines: int) -> Row | None:
    """The nearest line above that sounds like a complaint, and is the program's."""
    for line in itertools.islice(lines_before(block, end), most_lines):
        row = _row(line)
        if not row.prefix.kinds.isdisjoint(("progress", "bar")):
            break
        is_info_or_warning = row.prefix.value(line.text, "level") in ("I", "W", "WARNING")
        is_launchers = pattern("LAUNCHERS_OWN").match(line.text[row.prefix.body :])
        if pattern("COMPLAINT").match(row.text) and not (
            is_info_or_warning or is_launchers or row.indent
        ):
            return row
    return None


def _row(line: Line) -> Row:
    prefix = prefix_of(line.text)
    body = line.text[prefix.body :].rstrip(" │")
    if "bar" in prefix.kinds or "native" in prefix.kinds:
        body = line.text[prefix.message :]
    margin = pattern("MARGIN").match(body.lstrip())
    if margin:  # an exception group's
        body = body.lstrip()[margin.end() :]
    indent = len(body) - len(body.lstrip()) + ("BOX" in prefix.kinds)
    return Row(line, prefix, indent, body.strip())


def _from_here_up(block: bytes, start: int) -> Iterator[Line]:
    return itertools.chain([line_at(block, start)], lines_before(block, start))


def _rows(lines: Iterable[Line]) -> Iterator[Row]:
    """The first line, and those that are not plainly another rank's."""
    rank, skipped = None, 0
    for position, row in enumerate(map(_row, lines)):
        own = row.prefix.value(row.line.text, "rank")
        rank = own if position == 0 else rank
        if own == rank or (rank is not None and own is None and not row.prefix.starts_message):
            skipped = 0
            yield row
        elif (skipped := skipped + 1) > MOST_OTHER_RANKS:
            return


def _is_exception(row: Row, heading: Row, named: str | None, *, is_after_stray: bool) -> bool:
    if named:  # IPython's heading gives the class
        return row.text.partition(":")[0].rpartition(".")[2] == named.rpartition(".")[2]
    if row.indent > heading.indent or not pattern("EXCEPTION").match(row.text):
        return False
    return bool(pattern("USUAL_CLASS").match(row.text)) or not is_after_stray


def _rows_above(block: bytes, heading: Row) -> list[Row]:
    """Its own line, which another writer's words may share, and the nearest one above."""
    rows = itertools.islice(_rows(_from_here_up(block, heading.line.start)), LINES_ABOVE)
    return [row for row in rows if row.text][:2]


def _handling(above: list[Row], frames: Frames) -> str | None:
    """`above` begins with the heading. PyTorch prefixes a traceback only in its excepthook."""
    is_from_hook = "TORCH_RANK" in above[0].prefix.kinds and frames.first_function == "<module>"
    has_exited = any(pattern("ABOVE_EXITED").search(row.text) for row in above)
    is_at_top = pattern("INTERPRETER_FUNCTION").match(frames.first_function or "")
    if is_from_hook or has_exited or is_at_top:
        return "uncaught"
    own = (row for row in above if row.prefix.kinds.isdisjoint(("progress", "bar", "native")))
    return handling_in(" ".join(row.line.text for row in own))


def handling_in(text: str) -> str | None:
    """What a line that reports an error says that the program does next."""
    if pattern("GIVING_UP").search(text):
        return "gave_up"
    return "retried" if pattern("RETRYING").search(text) else None


def _setting(above: list[str], frames: Frames, *, is_cell: bool) -> str:
    for setting in ("ignored", "worker"):
        if any(map(pattern(f"ABOVE_{setting.upper()}").search, above)):
            return setting
    if is_cell:
        return "cell"
    is_outermost = pattern("OUTERMOST_FUNCTION").match(frames.first_function or "")
    return "script" if is_outermost or any(map(pattern("ABOVE_EXITED").search, above)) else "inner"


def _traceback(block: bytes, row: Row, frames: Frames, facts: dict[str, Any]) -> Traceback:
    row, below = _unspliced(row, _message_rows(block, row))
    kept = [each for each in below if each.text and not frames.take(each)]
    lines = [
        " " * min(4, each.indent) + each.text[:LONGEST_LINE]
        for each in _without_source(kept, below)
    ]
    if len(lines) > MOST_MESSAGE_LINES:
        half = MOST_MESSAGE_LINES // 2
        lines[half:-half] = ["…"]
    end = below[-1].line if below else row.line
    found = pattern("EXCEPTION").match(row.text)
    place = {name: row.prefix.value(row.line.text, name) for name in ("rank", "host", "stamp")}
    return Traceback.model_validate(
        {
            "name": found["name"] if found else row.text.partition(":")[0],
            "text": row.text[:LONGEST_LINE],
            "more": lines,
            "is_about_gpu": any(map(pattern("ABOUT_GPU").search, [row.text, *lines])),
            "lines_below": count_lines(block[row.line.start : end.start]),
            "packages": frames.packages,
            "ends_in_library": frames.ends_in_library,
            **place,
            **frames.own,
            **facts,
        }
    )


def _unspliced(row: Row, below: list[Row]) -> tuple[Row, list[Row]]:
    """Python writes the class and the message apart, so other processes can come between them."""
    name = row.text.partition(":")[0]
    if below and name == row.text and below[0].text.startswith(":"):
        return row._replace(text=name + below[0].text), below[1:]
    if row.text.endswith(name) and row.text != name:
        return row._replace(text=row.text.removesuffix(name)), []
    return row, below


def _without_source(kept: list[Row], below: list[Row]) -> list[Row]:
    """A stack inside a message says less than the lines around it."""
    after_frames = {
        id(row)
        for above, row in itertools.pairwise(below)
        if pattern("FRAME").match(above.text) and row.indent > above.indent
    }
    return [row for row in kept if id(row) not in after_frames]


def _message_rows(block: bytes, first: Row) -> list[Row]:
    """Nothing marks a message's end, so a line counts only if something ties it to the rest."""
    rows: list[Row] = []
    sure = 0
    above = first
    for row in itertools.islice(_rows(lines_from(block, first.line.start)), 1, LINES_BELOW):
        if _ends_message(row, first):
            break
        rows.append(row)
        # A notebook or a JSON record holds the message in one piece.
        is_same_piece = b"\n" not in block[first.line.start : row.line.start]
        is_next = len(rows) == sure + 1
        is_awaited = (above.text.endswith((":", ",")) or row.text.startswith(": ")) and not any(
            each.text for each in rows[sure:-1]
        )
        is_tied = is_next and (
            row.indent > first.indent
            or pattern("SENTENCE").match(row.text)
            or _is_wrapped(block, above.line)
        )
        if row.text and (is_same_piece or is_awaited or is_tied or _is_known_part(row, rows)):
            sure, above = len(rows), row
        elif sum(not each.indent and bool(each.text) for each in rows[sure:]) > MOST_STRAYS:
            break
    return rows[:sure]


def _is_wrapped(block: bytes, line: Line) -> bool:
    """Whether it is as long as the longest of the lines above, as a terminal's full lines are."""
    above = itertools.islice(lines_before(block, line.start), LINES_THAT_SHOW_WIDTH)
    width = max((len(each.text) for each in above), default=0)
    return len(line.text) >= NARROWEST_GUESS and width - len(line.text) in (0, 1)


def _is_known_part(row: Row, rows: list[Row]) -> bool:
    """Another exception's line is part of the message only at the end of a stack inside it."""
    if not pattern("MESSAGE_PART").match(row.text):
        return False
    is_below_stack = any(pattern("FRAME").match(each.text) for each in rows[-5:])
    return is_below_stack or not pattern("USUAL_CLASS").match(row.text)


def _ends_message(row: Row, first: Row) -> bool:
    has_own_prefix = len(row.prefix.carriers) > len(first.prefix.carriers)
    if row.indent > first.indent and not has_own_prefix and "bar" not in row.prefix.kinds:
        return bool(pattern("HEADING").search(row.text))
    opens = "OPENER" in row.prefix.kinds and not pattern("MESSAGE_PART").match(row.text)
    is_new = row.prefix.starts_message and not pattern("MESSAGE_PART").search(row.text)
    is_foreign = pattern("NOT_MESSAGE").match(row.text) or pattern("HEADING").search(row.text)
    return bool(has_own_prefix or opens or is_new or is_foreign)
