"""Find the pieces of secrets and names that were split, which the patterns may not recognise.

A quote is shortened long before it is masked, and `phrases.shortened` ends it with an ellipsis. One
from a later piece of a very long line begins with one. A line may also have been wrapped by a
terminal before it was saved.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from logdoctor.output.redaction.credentials import MIN_SECRET_LENGTH, Span, find_secrets
from logdoctor.phrases import ELLIPSIS

MIN_CUT_POSITION = 100  # no quote is cut this short, so an earlier ellipsis is the log's own
WORD_CHAR = r'[^\s"`]'
# The last word may be half of a secret. The one before may be a name that is recognised only by
# what follows it, as in `Linux NAME 5.15.0`.
LAST_TWO_WORDS = re.compile(rf"(?<!{WORD_CHAR})(?:{WORD_CHAR}+\s+)?{WORD_CHAR}+{ELLIPSIS}")
# These may be a secret whose label was before the cut, as in `Authorization: Bearer SECRET`.
FIRST_TWO_WORDS = re.compile(rf"{ELLIPSIS}\s*\S+(?:\s+\S+)?")

WRAP_WIDTHS = range(40, 400)
MAX_WRAPPED_LINES = 12
SECRET_START_LENGTHS = range(MIN_SECRET_LENGTH, 41)  # the patterns recognise a longer start
FIRST_WORD = re.compile(rf"[\w+/-]{{{MIN_SECRET_LENGTH},}}")
# In a random string, letters follow digits or the case keeps changing. `T` is a timestamp's.
RANDOM_PART = re.compile(r"\d(?!T\d\d$)[A-Za-z]|(?:[a-z][A-Z]{1,3}[a-z]?){2}")


def find_cut_words(line: str) -> Iterator[Span]:
    """Yield the position of the two words beside each cut, with the ellipsis."""
    if ELLIPSIS in line:
        if first_words := FIRST_TWO_WORDS.match(line):
            yield first_words.span()
        for match in LAST_TWO_WORDS.finditer(line):
            if match.end() > MIN_CUT_POSITION:
                yield match.span()


def starts_of(secret: str) -> set[str]:
    return {secret[:length] for length in SECRET_START_LENGTHS if length < len(secret)}


def find_secret_start(line: str, starts: Collection[str]) -> Iterator[Span]:
    """Yield the end of the line if it is the start of a secret that another quote has whole."""
    for length in SECRET_START_LENGTHS if starts else ():
        if length <= len(line) and line[-length:] in starts:
            yield len(line) - length, len(line)


def find_wrapped_secrets(lines: Sequence[str], index: int) -> Iterator[str]:
    """Yield both pieces of a secret that runs from the line above into the line at `index`.

    The line must start with random text. Otherwise the first word of any line that follows a
    secret would count as a part of it.
    """
    word = FIRST_WORD.match(lines[index])
    if not (word and RANDOM_PART.search(word[0])):
        return
    above = ""
    for line in reversed(lines[max(0, index - MAX_WRAPPED_LINES) : index]):
        if len(line) not in WRAP_WIDTHS:
            break
        above = line + above
        if " " in line:  # otherwise the secret may have begun higher up
            break
    if not above:
        return
    joined, line_break = above + lines[index][: WRAP_WIDTHS.stop], len(above)
    for start, end in find_secrets(joined):
        if start <= line_break < end:
            yield joined[max(start, line_break - len(lines[index - 1])) : line_break]
            yield joined[line_break:end]
