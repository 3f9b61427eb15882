"""Decide which messages a record holds, and which of its readings each one matches best.

The anchors in a record select the messages to try, and where to try them. Matching works on shapes
(see `digits.py`), so that the results can be cached.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.grammar import GrammarFile, Message
from logdoctor.parsing.message_table import MessageTable
from logdoctor.parsing.parsers import Match, parse

MAX_COMPARED_LENGTH = 60  # of a message's first literal, before its parser is built
ANCHOR_OVERHANG = 40  # how far an anchor on the first line may run into the following ones
MAX_CACHED_SHAPES = 1024

SiteGrammars = tuple[GrammarFile, ...]


class Candidate(NamedTuple):
    """A match that becomes an event, unless another match hides it or it is quoted source code."""

    reading: int  # an index into `Record.readings()`, where 0 keeps every line break
    match: Match


class _ShapeMatches(NamedTuple):
    candidates: Sequence[Candidate]
    need_digits: list[tuple[int, Message]]  # messages to try on the real text, and where


class Matcher:
    """Matches a set of messages: the built-in ones, and those of a site."""

    def __init__(self, site: SiteGrammars) -> None:
        self._table = MessageTable(site)
        self.finder = self._table.finder
        self.may_begin_multiline = functools.lru_cache(MAX_CACHED_SHAPES)(self._may_begin_multiline)
        self._cached_matches = functools.lru_cache(MAX_CACHED_SHAPES)(self._match_shapes)

    def candidates(self, readings: tuple[str, ...], message_start: int) -> Sequence[Candidate]:
        """Return the matches that begin on a record's first line: leftmost first, then longest."""
        matches = self._cached_matches(tuple(map(mask_digits, readings)), message_start)
        if not matches.need_digits:
            return matches.candidates
        candidates = list(matches.candidates)
        for start, message in matches.need_digits:
            candidate = _best_reading(message, readings, start)
            if candidate and not _splits_a_number(candidate, readings):
                candidates.append(candidate)
        return _sorted(candidates)

    def depends_on_digits(self, readings: tuple[str, ...], message_start: int) -> bool:
        """Return True if another record of the same shape may hold different messages."""
        shapes = tuple(map(mask_digits, readings))
        return bool(self._cached_matches(shapes, message_start).need_digits)

    def anchors_only_of(self, signs: Set[str]) -> frozenset[bytes]:
        return self._table.anchors_only_of(signs)

    def _may_begin_multiline(self, shape: str) -> bool:
        """Return True if a message that has several lines of its own may begin in this text."""
        return any(
            message.is_multiline
            for _, anchor, _ in self._anchors_in(shape, len(shape))
            for message in self._table.messages_with(anchor)
        )

    def _match_shapes(self, shapes: tuple[str, ...], message_start: int) -> _ShapeMatches:
        candidates, need_digits = [], []
        for start, message in dict.fromkeys(self._attempts(shapes, message_start)):
            if not message.has_exact_digits:
                if candidate := _best_reading(message, shapes, start):
                    candidates.append(candidate)
            elif any(_has_required_literals(message, shape) for shape in shapes):
                need_digits.append((start, message))
        return _ShapeMatches(_sorted(candidates), need_digits)

    def _attempts(
        self, shapes: tuple[str, ...], message_start: int
    ) -> Iterator[tuple[int, Message]]:
        """Yield each message that has an anchor on the first line, and where it would begin."""
        line_end = shapes[0].index("\n")
        for shape in shapes:
            for start, anchor, text in self._anchors_in(shape, line_end):
                for message in self._table.messages_with(anchor):
                    if message.starts_line:
                        yield message_start, message
                    elif text.startswith(_first_literals(message)):
                        yield start, message

    def _anchors_in(self, shape: str, end: int) -> Iterator[tuple[int, bytes, str]]:
        """Yield each anchor that begins before `end`, with its position and the text from there."""
        for start, anchors in self.finder.anchors_in(shape[: end + ANCHOR_OVERHANG]):
            if start >= end:
                break
            # A hit may be only the first half of an anchor, which is the start of a literal.
            text = _normalize(shape[start : start + 2 * MAX_COMPARED_LENGTH])
            for anchor in sorted(anchors):
                if text.startswith(_anchor_text(anchor)):
                    yield start, anchor, text


@functools.cache
def matcher_for(site: SiteGrammars) -> Matcher:
    return Matcher(site)


def _sorted(candidates: Iterable[Candidate]) -> Sequence[Candidate]:
    def order(candidate: Candidate) -> tuple[int, int, int]:
        return candidate.match.start, -candidate.match.end, -candidate.match.token_count

    return sorted(candidates, key=order)


def _splits_a_number(candidate: Candidate, readings: tuple[str, ...]) -> bool:
    """Return True if the match begins or ends inside a number, as "Xid 79" does in "Xid 790"."""
    text, edges = readings[candidate.reading], (candidate.match.start, candidate.match.end)
    return any(edge and text[edge - 1 : edge + 1].isdigit() for edge in edges)


def _has_required_literals(message: Message, text: str) -> bool:
    """Loading a parser takes milliseconds, so this check comes first."""
    text = _normalize(text)
    return all(any(literal in text for literal in choices) for choices in _required(message))


@functools.cache
def _anchor_text(anchor: bytes) -> str:
    return _normalize(anchor.decode(errors="ignore"))


@functools.cache
def _first_literals(message: Message) -> tuple[str, ...]:
    return tuple(_normalize(literal)[:MAX_COMPARED_LENGTH] for literal in message.anchors)


@functools.cache
def _required(message: Message) -> list[list[str]]:
    return [list(map(_normalize, choices)) for choices in message.required_literals]


def _normalize(text: str) -> str:
    """Remove the differences that a literal ignores: digits, case and spacing."""
    return "".join(mask_digits(text).lower().split())


def _best_reading(message: Message, readings: tuple[str, ...], start: int) -> Candidate | None:
    best = None
    for index, text in enumerate(readings):
        match = parse(message, text, start) if _has_required_literals(message, text) else None
        if match is None:
            continue
        candidate = Candidate(index, match)
        if index == 0 and match.needs_line_end:
            return candidate  # the message is complete, so the next line is not part of it
        if best is None or _is_better(candidate, best, readings):
            best = candidate
    return best


def _is_better(new: Candidate, best: Candidate, readings: tuple[str, ...]) -> bool:
    if new.match.token_count != best.match.token_count:
        return new.match.token_count > best.match.token_count
    # Joining the lines made the last token longer. Accept that only if the added text is one word,
    # and is followed by punctuation or by the end of its line.
    text, end = readings[new.reading], new.match.end
    added, after = text[best.match.end : end], text[end:]
    if best.reading != 0 or added.split() != [added]:
        return False
    ends_line = readings[0][end + 1 : end + 2] == "\n"  # reading 0 has one more line feed
    return not after.strip() or after[0] in "\n:;,'\")" or ends_line
