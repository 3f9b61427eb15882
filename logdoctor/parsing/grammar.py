"""A cheap reading of the grammar files: the messages, their anchors, and what each one needs.

Lark would take seconds to load them all, so it only sees the messages that a log may hold.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from logdoctor.events import Event
from logdoctor.events.base import EVENT_TYPES
from logdoctor.resources import resource_folder

SHARED_FILE = "fields.lark"
PREFIX_FILE = "prefixes.lark"
LINE_START = "_LINE_START"
LINE_END = "_NL"
SHORTEST_ANCHOR = 4

DEFINITION = re.compile(r"^(%?\w+)(?:\.-?\d+)?[: ](.*(?:\n +\|.*)*)", re.MULTILINE)
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|/(?:[^/\\]|\\.)+/|-> \w+|\w+|[][()|?*+]')
ESCAPES = {"n": "\n", "t": "\t"}


class Definition(NamedTuple):
    source: str
    tokens: list[str]


@dataclass(frozen=True, eq=False)
class Message:
    """One alternative of a grammar rule that is named after an event."""

    name: str
    event_type: type[Event]
    form: str | None
    tokens: list[str]
    definitions: Mapping[str, Definition]

    @functools.cached_property
    def starts_line(self) -> bool:
        return self.tokens[0] == LINE_START

    @functools.cached_property
    def is_block(self) -> bool:
        return LINE_END in self.source

    @property
    def anchors(self) -> list[str]:
        """Literals of which every text that this message matches holds one."""
        return _anchors(iter(self.tokens), self.definitions)

    @property
    def source(self) -> str:
        """A grammar of this message alone."""
        used = ["%ignore", *self.tokens]
        sources = {self.name: f"{self.name}: {' '.join(self.tokens)}"}
        for token in used:
            if token in self.definitions and token not in sources:
                sources[token] = self.definitions[token].source
                used += self.definitions[token].tokens
        return "\n".join(sources.values())


def _alternatives(tokens: list[str]) -> list[list[str]]:
    alternatives: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in "([") - (token in ")]")
        if token == "|" and not depth:
            alternatives.append([])
        else:
            alternatives[-1].append(token)
    return alternatives


def _anchors(tokens: Iterator[str], definitions: Mapping[str, Definition]) -> list[str]:
    """Of each alternative up to a closing bracket, the first item that is certain to be literal."""
    alternatives: list[list[list[str]]] = [[]]
    for token in tokens:
        items = alternatives[-1]
        if token in ")]":
            break
        if token == "|":
            alternatives.append([])
        elif token in "?*":
            items[-1] = []
        elif token in "([":
            inner = _anchors(tokens, definitions)
            items.append(inner if token == "(" else [])
        elif token[0] == '"':
            literal = re.sub(
                r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), token[1:-1]
            )
            items.append([literal] if len(literal) >= SHORTEST_ANCHOR else [])
        elif token.islower() and token in definitions and not any(items):
            items.append(_anchors(iter(definitions[token].tokens), definitions))
        else:
            items.append([])
    firsts = [next(filter(None, items), []) for items in alternatives]
    return [anchor for first in firsts for anchor in first] if all(firsts) else []


def read_definitions(path: Path) -> dict[str, Definition]:
    found = DEFINITION.finditer(path.read_text(encoding="utf-8"))
    return {each[1]: Definition(each[0], TOKEN.findall(each[2])) for each in found}


@functools.cache
def messages() -> list[Message]:
    folder = resource_folder("grammars")
    shared = read_definitions(folder / SHARED_FILE)
    found = []
    for path in sorted(folder.glob("*.lark")):
        if path.name in (SHARED_FILE, PREFIX_FILE):
            continue
        own = read_definitions(path)
        definitions = shared | own
        for name in own:
            kind, _, form = name.partition("__")
            if event_type := EVENT_TYPES.get(kind.replace("_", "-")):
                alternatives = _alternatives(own[name].tokens)
                found += [
                    Message(name, event_type, form or None, each, definitions)
                    for each in alternatives
                ]
    return found
