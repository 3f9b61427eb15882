"""Which messages a record holds, and in which of its readings."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from logdoctor.events.generic import Sign
from logdoctor.input.search import AnchorFinder, pieces_of, scanned_form, whole
from logdoctor.parsing.digits import ZEROED, mask_digits
from logdoctor.parsing.grammar import GrammarFile, Message, all_messages
from logdoctor.parsing.parsers import Match, parse

LONGEST_LITERAL = 60
REMEMBERED_SHAPES = 1024

SiteGrammars = tuple[GrammarFile, ...]


class Candidate(NamedTuple):
    reading: int
    match: Match


class Matcher:
    """One set of messages: the built-in ones, and those of a site."""

    def __init__(self, messages: Iterable[Message]) -> None:
        self._by_anchor: dict[bytes, list[Message]] = defaultdict(list)
        for message in messages:
            # An anchor with digits is looked for in raw text and in shapes.
            spellings = [scanned_form(anchor) for anchor in message.anchors]
            for anchor in dict.fromkeys(spellings + [each.translate(ZEROED) for each in spellings]):
                self._by_anchor[anchor].append(message)
        self.finder = AnchorFinder(
            piece
            for anchor, own in self._by_anchor.items()
            for piece in (
                pieces_of(anchor) if any(map(_counts_if_broken, own)) else [whole(anchor)]
            )
        )
        self.opens_block = functools.lru_cache(REMEMBERED_SHAPES)(self._opens_block)
        self._in_shapes = functools.lru_cache(REMEMBERED_SHAPES)(self._match_shapes)

    def candidates(self, readings: tuple[str, ...], message_start: int) -> Sequence[Candidate]:
        """The messages that begin on a record's first line: leftmost, longest, most exact first."""
        found, exact = self._in_shapes(tuple(map(mask_digits, readings)), message_start)
        if not exact:
            return found
        more = (_best_reading(message, readings, start) for start, message in exact)
        return _in_order([*found, *(e for e in more if e and _has_whole_numbers(e, readings))])

    def depends_on_digits(self, readings: tuple[str, ...], message_start: int) -> bool:
        """Whether another record of the same shape may hold other messages."""
        return bool(self._in_shapes(tuple(map(mask_digits, readings)), message_start)[1])

    def anchors_only_of(self, names: Collection[str]) -> frozenset[bytes]:
        pairs = self._by_anchor.items()
        return frozenset(a for a, messages in pairs if all(each.name in names for each in messages))

    def _opens_block(self, shape: str) -> bool:
        """Whether a message that has several lines of its own may begin in this text."""
        anchors = self.finder.anchors_in(shape)
        return any(each.is_multiline for _, anchor in anchors for each in self._by_anchor[anchor])

    def _match_shapes(
        self, shapes: tuple[str, ...], message_start: int
    ) -> tuple[Sequence[Candidate], list[tuple[int, Message]]]:
        """Return the matches, and where to try the messages that need the real digits."""
        line_end = shapes[0].index("\n")
        places = {
            (message_start if message.starts_line else start, message): None
            for shape in shapes
            for start, anchor in sorted(self.finder.anchors_in(shape[: line_end + 40]))
            if start < line_end
            for message in self._by_anchor[anchor]
            if message.starts_line or _may_begin(message, shape, start)
        }
        found = (_best_reading(m, shapes, start) for start, m in places if not m.has_exact_digits)
        exact = [
            (start, message)
            for start, message in places
            if message.has_exact_digits and any(_has_its_words(message, each) for each in shapes)
        ]
        return _in_order(filter(None, found)), exact


def _in_order(candidates: Iterable[Candidate]) -> Sequence[Candidate]:
    return sorted(candidates, key=lambda c: (c.match.start, -c.match.end, -c.match.weight))


def _has_whole_numbers(candidate: Candidate, readings: tuple[str, ...]) -> bool:
    """The literal "Xid 79" does not match "Xid 790"."""
    text, edges = readings[candidate.reading], (candidate.match.start, candidate.match.end)
    return not any(edge and text[edge - 1 : edge + 1].isdigit() for edge in edges)


@functools.cache
def matcher_for(site: SiteGrammars) -> Matcher:
    return Matcher(all_messages(site))


def _counts_if_broken(message: Message) -> bool:
    """The others only add detail, and their halves are everyday words."""
    return message.event_type is not Sign and message.stem != "run_finished"


def _may_begin(message: Message, shape: str, start: int) -> bool:
    """Checks a whole literal, to spare building a parser for the sake of half of one."""
    return _squeezed(shape[start : start + 2 * LONGEST_LITERAL]).startswith(_openings(message))


@functools.cache
def _openings(message: Message) -> tuple[str, ...]:
    return tuple(_squeezed(mask_digits(anchor))[:LONGEST_LITERAL] for anchor in message.anchors)


def _has_its_words(message: Message, shape: str) -> bool:
    """Many messages begin alike, and this spares building the parsers of all but one."""
    return all(map(_squeezed(mask_digits(shape)).__contains__, _required_words(message)))


@functools.cache
def _required_words(message: Message) -> list[str]:
    return [_squeezed(mask_digits(literal)) for literal in message.literals]


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _best_reading(message: Message, shapes: tuple[str, ...], start: int) -> Candidate | None:
    best = None
    for reading, shape in enumerate(shapes):
        match = parse(message, shape, start) if _has_its_words(message, shape) else None
        if match and reading == 0 and match.needs_line_end:
            return Candidate(reading, match)  # it is whole, and the next line is another's
        if match and (best is None or _is_better(match, shape, best, shapes)):
            best = Candidate(reading, match)
    return best


def _is_better(match: Match, shape: str, best: Candidate, shapes: tuple[str, ...]) -> bool:
    if match.weight != best.match.weight:
        return match.weight > best.match.weight
    # The last token has grown. Believe that only if nothing else stands on the line it took from.
    grown = shape[best.match.end : match.end]
    after = shape[match.end :]
    return (
        best.reading == 0
        and grown.split() == [grown]
        and (not after.strip() or after[0] in "\n:;,'\")" or _ends_line(shapes[0], match.end))
    )


def _ends_line(unjoined: str, end: int) -> bool:
    """Whether `end` in a reading with one break removed is a line's end in the plain one."""
    return unjoined[end + 1 : end + 2] == "\n"
