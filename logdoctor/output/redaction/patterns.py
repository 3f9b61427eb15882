"""Search lines for secrets and names, fast enough to mask a whole log.

The regular expressions are too slow to run on every line of a large log. So they run on a copy of
the line in which every digit is 2, and the positions that they find are cached. Lines that differ
only in their digits are then searched once.
"""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from logdoctor.output.redaction import identities
from logdoctor.output.redaction.credentials import Span, find_secrets

PrivateSpan = tuple[Span, str]  # a position, and a kind from FINDERS

FINDERS: dict[str, Callable[[str], Iterator[Span]]] = {
    "TOKEN": find_secrets,
    "ADDRESS": identities.find_addresses,
    "USER": identities.find_users,
    "GROUP": identities.find_groups,
    "HOST": identities.find_hosts,
}
# With 2, every IP address stays valid, and none becomes loopback or unspecified.
DIGITS_TO_TWO = bytes.maketrans(b"0123456789", b"2" * 10)
# A shorter name matches other text by chance, so it is masked only where a pattern found it.
MIN_NAME_LENGTH = 3
MAX_NAME_LENGTH = 200  # limits the lengths to try at each word that starts like a known name
WORD_START = re.compile(rf"(?<![^\W_])(?=(.{{{MIN_NAME_LENGTH}}}))")


class PatternFinder:
    """Finds secrets, addresses and names by their format or by the text around them."""

    def __init__(self) -> None:
        self._cached_search = functools.cache(_run_finders)
        # The real digits decide whether an address is valid, and whether it is loopback.
        self._is_address = functools.cache(lambda text: any(identities.find_addresses(text)))

    def find(self, text: str) -> list[PrivateSpan]:
        return [
            ((start, end), kind)
            for (start, end), kind in self._cached_search(_normalise_digits(text))
            if kind != "ADDRESS" or self._is_address(text[start:end])
        ]


class NameFinder:
    """Finds the names that were added, as whole words and ignoring case.

    It looks them up in sets, because a regular expression would try thousands of names in turn.
    """

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._normalised_names: set[str] = set()
        self._lengths_by_prefix: dict[str, set[int]] = defaultdict(set)
        self._cached_candidates = functools.cache(self._candidates)

    def add(self, name: str) -> None:
        self._names.add(name.lower())
        self._normalised_names.add(_normalise_digits(name).lower())
        self._lengths_by_prefix[_normalise_digits(name[:MIN_NAME_LENGTH]).lower()].add(len(name))
        self._cached_candidates.cache_clear()

    def find(self, text: str) -> list[Span]:
        candidates = self._cached_candidates(_normalise_digits(text))
        return [(start, end) for start, end in candidates if text[start:end].lower() in self._names]

    def _candidates(self, text: str) -> list[Span]:
        """Return the spans that equal a known name apart from their digits."""
        spans = (
            (word.start(), word.start() + length)
            for word in WORD_START.finditer(text)
            for length in self._lengths_by_prefix.get(word[1].lower(), ())
        )
        return [
            (start, end)
            for start, end in spans
            if text[start:end].lower() in self._normalised_names
            and not text[end : end + 1].isalnum()
        ]


def _normalise_digits(text: str) -> str:
    # Translating bytes is several times faster than `str.translate`.
    return text.encode(errors="replace").translate(DIGITS_TO_TWO).decode()


def _run_finders(text: str) -> list[PrivateSpan]:
    return [(span, kind) for kind, find in FINDERS.items() for span in find(text)]
