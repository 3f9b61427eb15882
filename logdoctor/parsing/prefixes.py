"""Split a line into its prefixes and its message, as `grammars/prefixes.lark` defines them.

A *tag* is a prefix that a launcher, a log collector or a Python logger adds to each line, and tags
can be stacked. A *native* prefix comes from a C++ logger, and is the last one before the message.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from logdoctor.index import indexed
from logdoctor.parsing.digits import Span, mask_digits
from logdoctor.parsing.grammar import PREFIX_FILE, built_in_grammar
from logdoctor.parsing.outline import outline_terminals

MAX_PREFIX_LENGTH = 320
TAG_KINDS = ("tag", "weak_tag")
WRITER_FIELDS = ("rank", "localrank", "host")
HINT_KINDS = ("opener", "progress", "quotation")  # recognised, but not removed from the message


class Tag(NamedTuple):
    """One prefix that was added to every line, such as `[rank3]: `."""

    terminal: str
    end: int
    writer_spans: tuple[Span, ...]

    def writer(self, line: str) -> list[str]:
        """Return the rank or host that the tag names on this line."""
        return [line[start:end] for start, end in self.writer_spans]


class Prefix(NamedTuple):
    """Everything before a line's message, as positions in the line."""

    tags: tuple[Tag, ...]
    kinds: frozenset[str]  # the rules and terminals of `prefixes.lark` that matched
    body: int  # where the tags and any progress bar end
    message: int  # where all prefixes end, including a C++ logger's
    indent: int
    fields: Mapping[str, Span]  # event fields, such as `rank`, `level` and `stamp`

    @property
    def starts_message(self) -> bool:
        """True if the line cannot be a continuation of the one above."""
        return not self.kinds.isdisjoint(("native", "bar", "progress"))

    @property
    def is_progress(self) -> bool:
        return "progress" in self.kinds or "bar" in self.kinds

    def value(self, line: str, field: str) -> str | None:
        span = self.fields.get(field)
        return line[span[0] : span[1]] if span else None


class _Grammar(NamedTuple):
    terminals: re.Pattern[str]  # with a named group for each terminal
    groups: Mapping[str, list[str]]  # the named groups inside each terminal
    kinds: Mapping[str, str]  # the rule that lists each terminal


@functools.cache
def _grammar() -> _Grammar:
    """Join the terminals into one pattern. Lark's lexer would not return their named groups."""
    terminals = indexed(outline_terminals, built_in_grammar(PREFIX_FILE).text)
    patterns = terminals["patterns"]
    return _Grammar(
        re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())),
        {name: re.findall(r"\(\?P<(\w+)>", pattern) for name, pattern in patterns.items()},
        terminals["rules"],
    )


def prefix_of(line: str) -> Prefix:
    return _parse(mask_digits(line[:MAX_PREFIX_LENGTH]))


@functools.lru_cache(maxsize=4096)
def _parse(shape: str) -> Prefix:
    grammar = _grammar()
    tags: list[Tag] = []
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
        if kind in HINT_KINDS or end == message:
            break
        matched = (group for group in grammar.groups[terminal] if found[group] is not None)
        named = {group.partition("_")[0]: found.span(group) for group in matched}
        fields |= named  # an inner prefix overrides an outer one
        indent, message = 0, end
        if kind == "native":
            break
        body = end
        if kind in TAG_KINDS:
            writer = tuple(span for field, span in named.items() if field in WRITER_FIELDS)
            tags.append(Tag(terminal, end, writer))
    if "rank" not in fields and "localrank" in fields:
        fields["rank"] = fields["localrank"]
    fields.pop("localrank", None)
    return Prefix(tuple(tags), frozenset(kinds), body, message, indent, fields)
