"""Look up which known messages a log line may hold, so that only their grammars are loaded.

The key is an *anchor*: the start of a literal that the message must contain (`input/anchors.py`).
"""

from __future__ import annotations

import functools
from collections.abc import Sequence, Set
from typing import NamedTuple

from logdoctor.events.generic import Sign
from logdoctor.index import indexed_for_package
from logdoctor.input.anchors import (
    AnchorFinder,
    Fragment,
    FragmentTable,
    as_anchor,
    fragment_table,
    fragments_of,
)
from logdoctor.parsing.digits import DIGITS_TO_ZERO
from logdoctor.parsing.grammar import GrammarFile, Message, all_grammars, messages_of

SEARCHED_WHOLE = ("run_finished", "package_list_line")


class _AnchorIndex(NamedTuple):
    # For each anchor, its messages: the grammar's position, and the message's position in it.
    places: dict[bytes, tuple[tuple[int, int], ...]]
    # For each anchor that only signs have, their names.
    sign_names: dict[bytes, set[str]]
    fragments: FragmentTable


class MessageTable:
    """The built-in messages and those of a site, by anchor."""

    def __init__(self, site: Sequence[GrammarFile]) -> None:
        self._grammars = all_grammars(site)
        self._tables = _tables(site) if site else indexed_for_package(_built_in_tables)
        self.finder = AnchorFinder(self._tables.fragments)
        self.messages_with = functools.cache(self._messages_with)

    def anchors_only_of(self, signs: Set[str]) -> frozenset[bytes]:
        """Return the anchors that no message needs once these signs have been seen.

        A sign is a message that only shows what the job ran on, so one match is enough.
        """
        by_anchor = self._tables.sign_names
        return frozenset(anchor for anchor, names in by_anchor.items() if names <= signs)

    def _messages_with(self, anchor: bytes) -> list[Message]:
        places = self._tables.places[anchor]
        return [messages_of(self._grammars[grammar])[position] for grammar, position in places]


def _built_in_tables() -> _AnchorIndex:
    return _tables(())


def _tables(site: Sequence[GrammarFile]) -> _AnchorIndex:
    by_anchor: dict[bytes, dict[tuple[int, int], Message]] = {}
    for number, grammar in enumerate(all_grammars(site)):
        for position, message in enumerate(messages_of(grammar)):
            for anchor in _anchors_of(message):
                by_anchor.setdefault(anchor, {})[number, position] = message
    places, sign_names, fragments = {}, {}, []
    for anchor, by_place in by_anchor.items():
        places[anchor], messages = tuple(by_place), by_place.values()
        if all(message.event_type is Sign for message in messages):
            sign_names[anchor] = {message.name for message in messages}
        may_be_wrapped = any(map(_is_found_when_wrapped, messages))
        fragments += fragments_of(anchor) if may_be_wrapped else [Fragment(anchor, anchor)]
    return _AnchorIndex(places, sign_names, fragment_table(fragments))


def _anchors_of(message: Message) -> list[bytes]:
    """Return each anchor, and a copy with its digits masked, as deduplicated lines have them."""
    anchors = [as_anchor(literal) for literal in message.anchors]
    masked = [anchor.translate(DIGITS_TO_ZERO) for anchor in anchors]
    return list(dict.fromkeys(anchors + masked))


def _is_found_when_wrapped(message: Message) -> bool:
    """Return False for messages that only add detail, and whose halves are ordinary words.

    The lines of a package list are too short to be wrapped.
    """
    return message.event_type is not Sign and message.stem not in SEARCHED_WHOLE
