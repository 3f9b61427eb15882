"""Read a pasted list of installed packages, such as the output of `pip list` or `pip freeze`.

The scan cannot search for every package name. It finds one line of a list, and this module reads
the lines around it with the patterns in `package_lists.lark`. A wrong version is worse than none,
so a doubtful row is left out.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from logdoctor.data.releases import CONDA_NAMES, is_known_package, is_stack_package
from logdoctor.events.inventory import PackageList, PackageListLine, PackageVersion
from logdoctor.index import indexed
from logdoctor.input.lines import Line, count_lines, lines_before, lines_from
from logdoctor.parsing.grammar import SHARED_FILE, built_in_grammar
from logdoctor.parsing.outline import outline_terminals
from logdoctor.parsing.prefixes import prefix_of

GRAMMAR_FILE = "package_lists.lark"
LIST_EVENTS = (PackageListLine, PackageVersion)  # the line of such an event may be in a list
# Each layout has a pattern LAYOUT_ROW for a package, and LAYOUT_OTHER for a list's other lines.
LAYOUTS = ("PIN", "TABLE", "CONDA", "REPORT")
MAX_LINES_PER_LOG = 20_000  # so that a log made of such lines is still scanned quickly
MAX_LINE_LENGTH = 400
MAX_LINES_TO_HEADING = 40
MIN_FULL_VERSIONS = 3  # with this many three-part versions, pins are certainly a package list
DEVICE_BUILD = re.compile(r"(?:cuda|cpu)\d*(?=[_p])")  # how a conda build's name may begin


class PackageListReader(NamedTuple):
    """Remembers what has been read, since many lines of one list are found.

    It is immutable because the scanner's previews work on shallow copies.
    """

    window: bytes = b""
    end: int = 0  # of the last list in that window
    lines_left: int = MAX_LINES_PER_LOG

    def read(
        self, window: bytes, start: int, line: int
    ) -> tuple[PackageListReader, list[tuple[PackageList, int]]]:
        """Read the list around the line at offset `start`, whose number is `line`.

        Return the reader to use next, and the list's event, if any, with its last line's number.
        """
        if self.lines_left <= 0 or (window is self.window and start < self.end):
            return self, []
        layout = _layout_of(_message(next(lines_from(window, start))))
        if layout is None:
            return self, []
        above = _list_lines(layout, lines_before(window, start), self.lines_left)
        below = _list_lines(layout, lines_from(window, start), self.lines_left)
        lines = [*reversed(above), *below]
        reader = PackageListReader(window, lines[-1].next_start, self.lines_left - len(lines))
        if layout in ("PIN", "CONDA") and _is_not_installed(window, lines[0]):
            return reader, []
        packages = tuple(dict.fromkeys(map(_package, _trusted_rows(layout, lines, below))))
        if not packages:
            return reader, []
        last_line = line + count_lines(window, start, lines[-1].start)
        return reader, [(PackageList(captured=packages), last_line)]


@functools.cache
def patterns() -> dict[str, re.Pattern[str]]:
    """Return the grammar file's terminals by name."""
    text = built_in_grammar(SHARED_FILE).text + built_in_grammar(GRAMMAR_FILE).text
    sources = indexed(outline_terminals, text)["patterns"]
    return {name: re.compile(source) for name, source in sources.items() if name[0] != "_"}


def _match(terminal: str, text: str) -> re.Match[str] | None:
    return patterns()[terminal].fullmatch(text) if len(text) <= MAX_LINE_LENGTH else None


def _message(line: Line) -> str:
    """Return the line without its prefixes and indentation."""
    return line.text[prefix_of(line.text).message :].rstrip(" │`")


def _layout_of(text: str) -> str | None:
    if _match("TABLE_OTHER", text):  # the header
        return "TABLE"
    return next((layout for layout in LAYOUTS if _match(f"{layout}_ROW", text)), None)


def _list_lines(layout: str, lines: Iterable[Line], limit: int) -> list[Line]:
    """Take lines for as long as they have this layout. A paste may be double-spaced."""
    taken = []
    was_blank = False
    for line in itertools.islice(lines, limit):
        text = _message(line)
        if _match(f"{layout}_ROW", text) or _match(f"{layout}_OTHER", text):
            taken.append(line)
        elif text or was_blank:
            break
        was_blank = not text
    return taken


def _is_not_installed(window: bytes, first: Line) -> bool:
    """Return True if the line above a list, or the heading that it is indented under, says so."""
    nearby = itertools.islice(lines_before(window, first.start), MAX_LINES_TO_HEADING)
    above = list(filter(_message, nearby))
    indent = prefix_of(first.text).indent
    headings = [line for line in above if prefix_of(line.text).indent < indent]
    return any(_match("NOT_INSTALLED_HEADING", _message(line)) for line in above[:1] + headings[:1])


def _rows(layout: str, lines: list[Line]) -> Iterator[re.Match[str]]:
    for line in lines:
        row = _match(f"{layout}_ROW", _message(line))
        if row and not _match("NOT_A_PACKAGE", row["name"]):
            yield row


def _trusted_rows(layout: str, lines: list[Line], from_found: list[Line]) -> list[re.Match[str]]:
    """Return the rows that are certainly packages. `from_found` starts where the scan hit."""
    rows = list(_rows(layout, lines))
    if layout == "PIN":
        if any(row["mark"] == "+" for row in rows):
            rows = [row for row in rows if row["mark"] != "-"]
        if sum(map(_has_full_version, rows)) >= MIN_FULL_VERSIONS:
            return rows
        return [row for row in rows if _has_full_version(row) or _is_known(row)]
    if layout == "CONDA":
        return [row for row in rows if row["build"] or _has_full_version(row)]
    if layout == "REPORT":
        return [row for row in rows if row["bullet"] or _is_known(row)]
    sample = next(_rows(layout, from_found), None)
    return [row for row in rows if sample and _is_in_same_table(row, sample)]


def _is_in_same_table(row: re.Match[str], sample: re.Match[str]) -> bool:
    """Tell a table's rows from other words and numbers next to it, such as `Found 2 GPUs`."""
    is_aligned = row.start("version") == sample.start("version")
    is_padded = len(sample["gap"]) > 1  # a web page may have collapsed the spaces
    if is_aligned and is_padded:
        return True
    if "." not in row["version"]:
        return False
    if row["rest"]:
        return is_aligned and len(row["gap"]) > 1
    return bool(row["build"]) or _is_known(row) or not is_padded


def _has_full_version(row: re.Match[str]) -> bool:
    return row["version"].count(".") >= 2


def _is_known(row: re.Match[str]) -> bool:
    return is_known_package(_name(row)) or is_stack_package(_name(row))


def _name(row: re.Match[str]) -> str:
    from packaging.utils import canonicalize_name  # slow to import, and few logs list packages

    name = canonicalize_name(row["name"])
    return CONDA_NAMES.get(name, name)


def _package(row: re.Match[str]) -> tuple[str, str]:
    """Return the name and version. A conda build for a device adds a suffix like `+cuda126`."""
    device = DEVICE_BUILD.match(row.groupdict().get("build") or "")
    return _name(row), f"{row['version']}+{device[0]}" if device else row["version"]
