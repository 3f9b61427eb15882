"""Putting a message's lines together again.

Nothing marks a wrapped line, so a record offers several readings and the parse decides. Lines are
joined beforehand only where their neighbours show the width at which they were wrapped.
"""

from __future__ import annotations

import itertools
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from logdoctor.input.lines import Line, line_at, lines_before, lines_from
from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.matching import Matcher
from logdoctor.parsing.prefixes import Carrier, Prefix, prefix_of

NEIGHBOURS = 5
NARROWEST_WRAP = 16
NARROWEST_GUESS = 40
MAX_FOLLOWERS = 24
MOST_OTHER_RANKS = 24
MAX_RECORD_LENGTH = 3000
LONGEST_SOURCE_QUOTE = 12
FEWEST_SAME_WORDS = 4  # more than the pieces of a wrapped line share by chance
BOX_EDGE = " │"
CSV_ROW = re.compile(r"(?=.*MiB)(?!.*: )[^,]{0,60}(?:,[^,]{0,60}){2,}")
FIRST_CELL = re.compile(r"(?:[\w-]+(?: [\w-]+)*)?  +")  # it is empty in an indented listing

# Before an error text, these show that it is a string in a program.
CODE_MARKS = (r"\braise \w", r"\bprint\(", r"\.(?:error|warning|warn|info)\(", r"::test_\w+\[")
CODE = re.compile("|".join([*CODE_MARKS, r"""\b(?:if|assert|or) f?["']"""]))
STRING_ALONE = re.compile(r"""[frb]?(["']).*\1[,)]*""")


class Follower(NamedTuple):
    line: Line
    text: str
    may_be_wrapped: bool  # from the line before it


@dataclass
class Record:
    first: Line
    last: Line  # of those that are certainly one line
    text: str  # those lines joined, with their first prefix
    prefix: Prefix
    followers: list[Follower]

    def readings(self) -> tuple[str, ...]:
        """The body with its followers: on their own lines, glued on, and after a space."""
        body = self.text[self.prefix.body :]
        if not any(follower.may_be_wrapped for follower in self.followers):
            return ("\n".join([body, *(follower.text for follower in self.followers), ""]),)
        return tuple(
            "".join(
                [body, *((glue if f.may_be_wrapped else "\n") + f.text for f in self.followers)]
            )
            + "\n"
            for glue in ("\n", "", " ")
        )

    def without_time(self) -> str:
        start, end = self.prefix.fields.get("stamp", (0, 0))
        return self.text[:start] + self.text[end:]

    def reach(self, reading: int, end: int) -> Iterator[tuple[Line, int]]:
        """Each follower that a match ending at `end` runs into, and how far."""
        position = len(self.text) - self.prefix.body
        for follower in self.followers:
            position += not (reading == 1 and follower.may_be_wrapped)
            if position >= end:
                return
            yield follower.line, end - position
            position += len(follower.text)


def record_holding(matcher: Matcher, block: bytes, start: int, earliest: int = 0) -> Record:
    """The record that the line at `start` is part of. None starts before `earliest`."""
    first = line_at(block, start)
    prefix, earliest = prefix_of(first.text), max(earliest, start - MAX_RECORD_LENGTH)
    for above in () if "native" in prefix.kinds else lines_before(block, start):
        is_piece = not prefix.starts_message and _looks_like_piece(first, prefix, first.text, above)
        is_full = len(above.text) >= len(first.text) - 1
        if not (is_piece and is_full and above.start >= earliest and _wrap_width(block, above)):
            break
        first, prefix = above, prefix_of(above.text)
    while (record := _record_from(matcher, block, first, prefix)).last.next_start <= start:
        first = line_at(block, record.last.next_start)
        prefix = prefix_of(first.text)
    return record


def is_quoted_source(block: bytes, record: Record, position: int) -> bool:
    """Whether the text at `position` is a program's source, as in a traceback."""
    prefix = record.prefix
    if "native" in prefix.kinds:
        return False
    if "quotation" in prefix.kinds or CODE.search(record.text, 0, prefix.body + position):
        return True
    if _is_argument(block, record):
        return True
    if not prefix.indent or "FRAME" in prefix.kinds:
        return False
    for line in itertools.islice(lines_before(block, record.first.start), LONGEST_SOURCE_QUOTE):
        above = prefix_of(line.text)
        if "FRAME" in above.kinds or not above.indent:
            return "FRAME" in above.kinds and above.indent < prefix.indent
    return False


def _is_argument(block: bytes, record: Record) -> bool:
    """Whether the line is a string in a call that opens above it, as in `raise ValueError(`."""
    if not STRING_ALONE.fullmatch(record.text, record.prefix.message):
        return False
    above = itertools.islice(lines_before(block, record.first.start), LONGEST_SOURCE_QUOTE)
    texts = (line.text[prefix_of(line.text).message :] for line in above)
    opening = next((text for text in texts if not STRING_ALONE.fullmatch(text)), "")
    return opening.endswith("(")


def _record_from(matcher: Matcher, block: bytes, first: Line, first_prefix: Prefix) -> Record:
    record = Record(first, first, _unboxed(first.text), first_prefix, [])
    previous, size, lacked_carriers = first, len(first.text), False
    for line, prefix in _same_ranks_lines(block, record):
        text = _continuation(record, line, prefix)
        if text is None or size > MAX_RECORD_LENGTH or len(record.followers) == MAX_FOLLOWERS:
            break
        # Carriers stand on every piece of a wrapped line, or only on the first.
        has_carriers = not line.text.startswith(text)
        is_piece = _looks_like_piece(line, prefix, text, previous) and not (
            has_carriers and lacked_carriers
        )
        is_next = is_piece and line.start == record.last.next_start
        if is_next and (width := _wrap_width(block, previous)):
            # A terminal drops the space that falls on the break.
            record.text += " " * (width - len(previous.text)) + text
            record.last, record.prefix = line, prefix_of(record.text)
        else:
            above = previous.text if record.followers else record.text
            may_be_wrapped = is_piece and len(above) >= max(NARROWEST_GUESS, len(line.text) - 20)
            is_anothers = "weak_carrier" in prefix.kinds and not has_carriers and not is_piece
            if is_anothers or not (may_be_wrapped or _may_be_block(matcher, record)):
                break
            record.followers.append(Follower(line, text, may_be_wrapped))
        previous, size, lacked_carriers = line, size + len(text) + 1, not has_carriers
    return record


def _same_ranks_lines(block: bytes, record: Record) -> Iterator[tuple[Line, Prefix]]:
    skipped = 0
    for line in lines_from(block, record.first.next_start):
        prefix = prefix_of(line.text)
        if not _is_another_ranks(record, line, prefix):
            yield line, prefix
        elif (skipped := skipped + 1) > MOST_OTHER_RANKS:
            return


def _looks_like_piece(line: Line, prefix: Prefix, text: str, previous: Line) -> bool:
    """Whether a line may be the rest of the one above, and not the start or a repeat of one."""
    if not text or "opener" in prefix.kinds:
        return False
    if _is_repeat(line.text, previous.text) and not _is_rule(text):
        return False
    return not _are_rows_of_a_table(previous, line)


def _is_repeat(text: str, above: str) -> bool:
    return mask_digits(text[:60]) == mask_digits(above[:60]) or _differs_only_in_data(text, above)


def _differs_only_in_data(text: str, above: str) -> bool:
    """Lines of one format are equally long where their ids are, and so would seem to be wrapped."""
    if len(text) != len(above):
        return False
    ours, theirs = (mask_digits(each[prefix_of(each).body :]) for each in (text, above))
    our_words, their_words = ours.split(), theirs.split()
    same = sum(map(operator.eq, our_words, their_words))
    if len(our_words) != len(their_words) or same < max(FEWEST_SAME_WORDS, 2 * len(our_words) / 3):
        return False
    # A wrapped line that repeats a sentence has the same words too, but in other columns.
    return not _placed_words(ours).isdisjoint(_placed_words(theirs))


def _placed_words(text: str) -> set[tuple[int, str]]:
    return {(word.start(), word[0]) for word in re.finditer(r"\S+", text)}


def _are_rows_of_a_table(upper: Line, lower: Line) -> bool:
    if upper.text.count(",") == lower.text.count(",") and CSV_ROW.fullmatch(
        upper.text + lower.text
    ):
        return True
    first, second = FIRST_CELL.match(upper.text), FIRST_CELL.match(lower.text)
    return bool(first and second and first.end() == second.end())


def _may_be_block(matcher: Matcher, record: Record) -> bool:
    if not all(follower.may_be_wrapped for follower in record.followers):
        return True  # that was settled at its first line break
    return matcher.opens_block(
        mask_digits("".join([record.text, *(each.text for each in record.followers)]))
    )


def _is_rule(text: str) -> bool:
    """A run of a few symbols, such as an occupancy map, looks the same on each of its lines."""
    return len(set(text)) <= 3


def _unboxed(text: str) -> str:
    return text.rstrip(BOX_EDGE) if text.endswith(BOX_EDGE[-1]) else text


def _shared_carriers(record: Record, prefix: Prefix) -> list[tuple[Carrier, Carrier]]:
    pairs = zip(record.prefix.carriers, prefix.carriers, strict=False)
    return list(itertools.takewhile(lambda pair: pair[0].terminal == pair[1].terminal, pairs))


def _is_another_ranks(record: Record, line: Line, prefix: Prefix) -> bool:
    for ours, theirs in zip(record.prefix.carriers, prefix.carriers, strict=False):
        if ours.terminal != theirs.terminal:
            break
        if len(ours.writer) != len(theirs.writer):
            return True
        for (a, b), (c, d) in zip(ours.writer, theirs.writer, strict=True):
            if record.text[a:b] != line.text[c:d]:
                return True
    return False


def _continuation(record: Record, line: Line, prefix: Prefix) -> str | None:
    """The line without the carriers that it shares with the record, if it may continue it."""
    if prefix.starts_message:
        return None
    if shared := _shared_carriers(record, prefix):
        return _unboxed(line.text)[shared[-1][1].end :]
    return None if "carrier" in prefix.kinds else line.text


def _wrap_width(block: bytes, line: Line) -> int | None:
    """The width of the text around this line, if the line fills it and another does too."""
    length = len(line.text)
    if length < NARROWEST_WRAP:
        return None
    above = list(itertools.islice(lines_before(block, line.start), NEIGHBOURS))
    if above and _is_repeat(line.text, above[0].text) and not _is_rule(line.text):
        return None  # lines of one format are equally long
    width = 0
    for other in (*above, *itertools.islice(lines_from(block, line.next_start), NEIGHBOURS)):
        if not other.text.strip("-="):
            continue  # a ruler is as long as its author liked
        width = max(width, len(other.text))
        if width > length + 1:
            return None
    return width if width >= length else None
