"""Where a line holds something private, found once for all lines that differ only in digits.

A whole log is masked for the log view, and the patterns are too slow to try on each of its lines.
So they see a line's outline, in which every digit is the same, and answer with positions.
"""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from logdoctor.output.redaction import identities
from logdoctor.output.redaction.credentials import Span, secrets_in

Mask = tuple[Span, str]

# With 2, every address stays an address, and none becomes loopback or unspecified.
ALL_TWOS = bytes.maketrans(b"0123456789", b"2" * 10)
FINDERS: dict[str, Callable[[str], Iterator[Span]]] = {
    "TOKEN": secrets_in,
    "ADDRESS": identities.addresses_in,
    "USER": identities.users_in,
    "GROUP": identities.groups_in,
    "HOST": identities.hosts_in,
}
# Anything shorter turns up by chance, so it is masked only in the place that gave it away.
SHORTEST_NAME = 3
MAX_NAME_LENGTH = 200  # each distinct length is tried at every word that starts alike
WORD_START = re.compile(rf"(?<![^\W_])(?=(.{{{SHORTEST_NAME}}}))")


def outline(text: str) -> str:
    # By way of bytes, which is several times faster than `str.translate`.
    return text.encode(errors="replace").translate(ALL_TWOS).decode()


class TellingPlaces:
    """Finds what is private by its form, or by where it stands."""

    def __init__(self) -> None:
        self._in_outline = functools.cache(_by_pattern)
        self._is_address = functools.cache(lambda text: any(identities.addresses_in(text)))

    def within(self, text: str) -> list[Mask]:
        return [
            ((start, end), kind)
            for (start, end), kind in self._in_outline(outline(text))
            if kind != "ADDRESS" or self._is_address(text[start:end])
        ]


def _by_pattern(text: str) -> list[Mask]:
    return [(span, kind) for kind, find in FINDERS.items() for span in find(text)]


class KnownNames:
    """Finds names in any case. A pattern made of thousands would be tried one name at a time."""

    def __init__(self) -> None:
        self._outlines: set[str] = set()
        self._names: set[str] = set()
        self._lengths: dict[str, set[int]] = defaultdict(set)  # by how a name starts
        self._in_outline = functools.cache(self._candidates)

    def add(self, name: str) -> None:
        self._names.add(name.lower())
        self._outlines.add(outline(name).lower())
        self._lengths[outline(name[:SHORTEST_NAME]).lower()].add(len(name))
        self._in_outline.cache_clear()

    def within(self, text: str) -> list[Span]:
        candidates = self._in_outline(outline(text))
        return [(start, end) for start, end in candidates if text[start:end].lower() in self._names]

    def _candidates(self, text: str) -> list[Span]:
        spans = (
            (word.start(), word.start() + length)
            for word in WORD_START.finditer(text)
            for length in self._lengths.get(word[1].lower(), ())
        )
        return [
            (start, end)
            for start, end in spans
            if text[start:end].lower() in self._outlines and not text[end : end + 1].isalnum()
        ]
