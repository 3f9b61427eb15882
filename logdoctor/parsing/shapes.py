"""A text's shape is the text with every digit made 0.

Parsers see only shapes and answer with positions, so one parse serves a million lines that differ
in their numbers.
"""

DIGITS = b"0123456789"
ZEROED_BYTES = bytes.maketrans(DIGITS, b"0" * 10)
ZEROED = str.maketrans(DIGITS.decode(), "0" * 10)

Span = tuple[int, int]


def shape_of(text: str) -> str:
    return text.translate(ZEROED)
