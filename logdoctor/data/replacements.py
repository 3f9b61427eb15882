"""What replaces the names and keywords that libraries removed, from `replacements.txt`."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from logdoctor.data import names

IMPOSSIBLE = "?"
SECTION = re.compile(r"\[(?P<package>[\w-]+)(?: (?P<release>[\d.]+))?\]")
ENTRY = re.compile(r"(?P<old>.+?) -> (?P<new>.+?)(?: \| (?P<note>.+))?")
CHANGED_CALL = re.compile(r"(?P<function>[\w.]+)\(\.\.\.(?P<keywords>[^)]*)\)(?P<suffix>.*)")


@dataclass(frozen=True)
class Replacement:
    package: str
    removed_in: str | None  # None: the name tables give it
    old: str  # a dotted name. For a keyword, that of its function
    new: str  # a dotted name or an expression. For a keyword, the arguments that take its place
    note: str = ""

    @property
    def is_possible(self) -> bool:
        return self.new != IMPOSSIBLE


@dataclass(frozen=True)
class NameReplacement(Replacement):
    added_keywords: tuple[str, ...] = ()  # for each call that lacks them, such as `axis=0`
    suffix: str = ""  # follows each call

    @property
    def changes_calls(self) -> bool:
        return bool(self.added_keywords or self.suffix)

    def applied_to(self, name: str) -> str:
        """Return what replaces this name, which may be in the module that is replaced."""
        return self.new + names.canonical(name).removeprefix(self.old)


@dataclass(frozen=True)
class KeywordReplacement(Replacement):
    keywords: tuple[tuple[str, str], ...] = ()  # each with a literal, or a letter for any value

    def matches(self, values: Mapping[str, ast.expr]) -> bool:
        return all(
            name in values and (is_placeholder(wanted) or _is_literal(values[name], wanted))
            for name, wanted in self.keywords
        )


def is_placeholder(value: str) -> bool:
    return len(value) == 1 and value.isupper()


def for_name(name: str) -> NameReplacement | None:
    """Return the entry for a dotted name, or else for the nearest module that holds it."""
    longest_first = reversed(names.prefixes(names.canonical(name)))
    return next(filter(None, map(_by_name().get, longest_first)), None)


def for_keywords_of(function: str) -> list[KeywordReplacement]:
    return [entry for entry in keyword_entries() if entry.old == names.canonical(function)]


@functools.cache
def keyword_entries() -> list[KeywordReplacement]:
    return [entry for entry in entries() if isinstance(entry, KeywordReplacement)]


@functools.cache
def entries() -> list[Replacement]:
    text = Path(__file__).with_name("replacements.txt").read_text(encoding="utf-8")
    found: list[Replacement] = []
    package, release = "", None
    for line in re.sub(r"\n +", " ", text).splitlines():
        if section := SECTION.fullmatch(line):
            package, release = section["package"], section["release"]
        elif line and not line.startswith("#"):
            entry = ENTRY.fullmatch(line)
            assert entry, line
            for old, new in _expanded(entry["old"], entry["new"]):
                found.append(_entry(package, release, old, new, entry["note"] or ""))
    return found


@functools.cache
def _by_name() -> dict[str, NameReplacement]:
    return {entry.old: entry for entry in entries() if isinstance(entry, NameReplacement)}


def _expanded(old: str, new: str) -> Iterator[tuple[str, str]]:
    group = re.search(r"\{(.+)\}", old)
    for item in group[1].split(", ") if group else [""]:
        yield old.replace(group[0], item) if group else old, new.replace("*", item)


def _entry(package: str, release: str | None, old: str, new: str, note: str) -> Replacement:
    function, _, arguments = old.removesuffix(")").partition("(")
    if arguments:
        pairs = (argument.partition("=") for argument in arguments.split(", "))
        keywords = tuple((name, value) for name, _, value in pairs)
        new = new.removeprefix("(").removesuffix(")")
        return KeywordReplacement(package, release, function, new, note, keywords)
    if call := CHANGED_CALL.fullmatch(new):
        added = tuple(filter(None, call["keywords"].split(", ")))
        return NameReplacement(package, release, old, call["function"], note, added, call["suffix"])
    return NameReplacement(package, release, old, new, note)


def _is_literal(node: ast.expr, literal: str) -> bool:
    return isinstance(node, ast.Constant) and node.value == ast.literal_eval(literal)
