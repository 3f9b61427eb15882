"""Compile the terminals of `grammars/tracebacks.lark` as regular expressions."""

from __future__ import annotations

import functools
import re

from logdoctor.index import indexed
from logdoctor.parsing.grammar import PATTERN_FILE, built_in_grammar
from logdoctor.parsing.outline import outline_terminals


@functools.cache
def _sources() -> dict[str, str]:
    return indexed(outline_terminals, built_in_grammar(PATTERN_FILE).text)["patterns"]


@functools.cache
def pattern(name: str) -> re.Pattern[str]:
    """Return the terminal with this name."""
    return re.compile(_sources()[name])
