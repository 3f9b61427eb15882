"""Turn changes to a source file into a diff and a command that show no other source text.

A diff quotes whole lines into the job's log, and source code can hold secrets. So it covers only
the line that the traceback printed, and lines that hold nothing but what changes. A `sed` command,
which names only the old and new text, changes the other lines.
"""

from __future__ import annotations

import ast
import re
import shlex
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from logdoctor.environment.model import Source
from logdoctor.fixes.porting.frame import whole_words
from logdoctor.report import Edit

# What a quoted line may hold besides the expression that changes.
HARMLESS_REST = re.compile(r"\s*(?:return\b|[\w.]+ *=)?[\s,()]*")
# Any other string may be a secret, whatever its keyword is called.
OPTION_VALUES = "auto|epoch|max|min|no|steps"
HARMLESS_TEXT = re.compile(
    rf"""(?<==)(["'])(?:{OPTION_VALUES})\1|# (?:noqa|type: ignore)[\w:, \[\]-]*$"""
)


class Range(NamedTuple):
    """Offsets into a file's text."""

    start: int
    end: int


@dataclass(frozen=True)
class Change:
    replaced: Range
    new: str
    expression: Range  # what a diff may show
    is_essential: bool = False  # without it, the other changes could silently alter results


@dataclass
class Patch:
    edits: list[Edit] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)  # to run after the edits
    lines_left: list[int] = field(default_factory=list)  # that must be changed by hand


class SourceText:
    """A file's text, with conversions between lines and offsets."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        self._starts = [0, *(newline.end() for newline in re.finditer("\n", text))]

    def range_of(self, node: ast.expr | ast.stmt | ast.keyword) -> Range:
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return Range(self._offset(node.lineno, node.col_offset), end)

    def range_of_line(self, number: int) -> Range:
        start = self._starts[number - 1]
        return Range(start, start + len(self.lines[number - 1]))

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def __getitem__(self, part: Range) -> str:
        return self.text[part.start : part.end]

    def _offset(self, line: int, column: int) -> int:
        """AST columns count bytes."""
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())


@dataclass
class _Hunk:
    """Whole lines, with the changes to them."""

    first: int
    last: int
    changes: list[Change]


def make_patch(
    source: Source, changes: Sequence[Change], printed_line: int | None, *, has_sed: bool
) -> Patch | None:
    """Return None if the changes cannot be made safely."""
    text = SourceText(source.text or "")
    changes = _without_overlaps(changes)
    if not (changes and _is_valid(_applied(text, Range(0, len(text.text)), changes))):
        return None
    patch, added_lines = Patch(), 0
    substitutions: dict[tuple[str, str], list[int]] = defaultdict(list)
    for hunk in _hunks(text, changes):
        lines = Range(text.range_of_line(hunk.first).start, text.range_of_line(hunk.last).end)
        old, new = text[lines], _applied(text, lines, hunk.changes)
        numbers = range(hunk.first, hunk.last + 1)
        pairs = dict.fromkeys((text[change.replaced], change.new) for change in hunk.changes)
        if all(line == printed_line or _is_quotable(text, line, hunk) for line in numbers):
            new = new if new.strip() else ""
            patch.edits.append(Edit(path=source.path, line=hunk.first, old=old, new=new))
            added_lines += len(new.splitlines()) - len(numbers)
        elif has_sed and _can_substitute(list(pairs), old, new):
            for pair in pairs:
                substitutions[pair].append(hunk.first + added_lines)
        elif any(change.is_essential for change in hunk.changes):
            return None
        else:
            patch.lines_left.append(hunk.first)
    if substitutions:
        patch.commands.append(_sed_command(source, substitutions))
    return patch if patch.edits or patch.commands else None


def _without_overlaps(changes: Sequence[Change]) -> list[Change]:
    """Sort the changes, and drop those inside text that another one replaces."""
    kept: list[Change] = []
    for change in sorted(dict.fromkeys(changes), key=lambda change: change.replaced):
        if not kept or change.replaced.start >= kept[-1].replaced.end:
            kept.append(change)
    return kept


def _applied(text: SourceText, part: Range, changes: Sequence[Change]) -> str:
    pieces, position = [], part.start
    for change in changes:
        pieces += [text[Range(position, change.replaced.start)], change.new]
        position = change.replaced.end
    return "".join([*pieces, text[Range(position, part.end)]])


def _is_valid(code: str) -> bool:
    """Compiling, unlike parsing, also finds a keyword that is passed twice."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(code, "<patched>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def _hunks(text: SourceText, changes: Sequence[Change]) -> list[_Hunk]:
    hunks: list[_Hunk] = []
    for change in changes:
        first, last = map(text.line_at, change.replaced)
        if not hunks or first > hunks[-1].last:
            hunks.append(_Hunk(first, last, []))
        hunks[-1].last = last
        hunks[-1].changes.append(change)
    return hunks


def _is_quotable(text: SourceText, number: int, hunk: _Hunk) -> bool:
    line = text.range_of_line(number)
    shown = HARMLESS_TEXT.sub("", text[line])
    expressions = [change.expression for change in hunk.changes]
    rest = "".join(
        text.text[offset]
        for offset in range(*line)
        if not any(part.start <= offset < part.end for part in expressions)
    )
    is_bare = HARMLESS_REST.fullmatch(rest.partition("#")[0])
    return bool(is_bare) and not _has_free_text(shown)


def _has_free_text(code: str) -> bool:
    return any(character in code for character in "\"'#")


def _can_substitute(pairs: Sequence[tuple[str, str]], line: str, wanted: str) -> bool:
    """Return True if replacing each old text throughout the line gives the wanted line."""
    for old, new in pairs:
        if not old or _has_free_text(old) or "\n" in old + new or "'" in new:
            return False
        line = re.sub(whole_words(old, re.escape(old)), new.replace("\\", r"\\"), line)
    return line == wanted


def _sed_command(source: Source, substitutions: dict[tuple[str, str], list[int]]) -> str:
    words = ["sed", "-i"]
    for (old, new), lines in substitutions.items():
        pattern, replacement = _escaped(old, r"[.*\[\]\\/^$]"), _escaped(new, r"[\\/&]")
        command = f"s/{whole_words(old, pattern)}/{replacement}/g"
        words += ["-e", "; ".join(f"{line}{command}" for line in lines)]
    return shlex.join([*words, source.path])


def _escaped(code: str, special: str) -> str:
    return re.sub(special, r"\\\g<0>", code)
