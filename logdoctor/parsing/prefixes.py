"""Splitting a line into what launchers and loggers put before it, and the message."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from logdoctor.index import indexed
from logdoctor.parsing.digits import Span, mask_digits
from logdoctor.parsing.grammar import PREFIX_FILE, built_in_grammar
from logdoctor.parsing.outline import outline_terminals

LONGEST_PREFIX = 320
CARRIERS = ("carrier", "weak_carrier")
WRITER_FIELDS = ("rank", "localrank", "host")
MARKS = ("opener", "progress", "quotation")  # seen, but left in the message


class Carrier(NamedTuple):
    terminal: str
    end: int
    writer: tuple[Span, ...]  # where it names a rank or a host


class Prefix(NamedTuple):
    carriers: tuple[Carrier, ...]
    kinds: frozenset[str]  # the rules of `prefixes.lark` that matched, and FRAME
    body: int  # where the carriers end
    message: int  # where all prefixes end
    indent: int
    fields: Mapping[str, Span]

    @property
    def starts_message(self) -> bool:
        return not self.kinds.isdisjoint(("native", "bar", "progress"))

    def value(self, line: str, field: str) -> str | None:
        span = self.fields.get(field)
        return line[span[0] : span[1]] if span else None


class _Grammar(NamedTuple):
    terminals: re.Pattern[str]  # a group for each, by its name
    groups: Mapping[str, list[str]]  # those inside each terminal
    kinds: Mapping[str, str]


@functools.cache
def _grammar() -> _Grammar:
    """One pattern for all terminals, since the fields are their named groups."""
    terminals = indexed(outline_terminals, built_in_grammar(PREFIX_FILE).text)
    patterns = terminals["patterns"]
    return _Grammar(
        re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())),
        {name: re.findall(r"\(\?P<(\w+)>", pattern) for name, pattern in patterns.items()},
        terminals["rules"],
    )


def prefix_of(line: str) -> Prefix:
    return _parse(mask_digits(line[:LONGEST_PREFIX]))


@functools.lru_cache(maxsize=4096)
def _parse(shape: str) -> Prefix:
    grammar = _grammar()
    carriers: list[Carrier] = []
    kinds: set[str] = set()
    fields: dict[str, Span] = {}
    body = message = indent = 0
    while found := grammar.terminals.match(shape, message):
        terminal, end = str(found.lastgroup), found.end()
        if terminal == "INDENT":
            indent, message = end - message, end
            continue
        kind = grammar.kinds[terminal]
        kinds |= {kind, terminal}
        if kind in MARKS or end == message:
            break
        matched = (group for group in grammar.groups[terminal] if found[group] is not None)
        named = {group.partition("_")[0]: found.span(group) for group in matched}
        fields |= named  # the innermost prefix knows best
        indent, message = 0, end
        if kind == "native":
            break
        body = end
        if kind in CARRIERS:
            writer = tuple(span for field, span in named.items() if field in WRITER_FIELDS)
            carriers.append(Carrier(terminal, end, writer))
    if "rank" not in fields and "localrank" in fields:
        fields["rank"] = fields["localrank"]
    fields.pop("localrank", None)
    return Prefix(tuple(carriers), frozenset(kinds), body, message, indent, fields)
