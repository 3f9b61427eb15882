"""A text's shape is the text with every digit made 0.

Parsers see only shapes and answer with positions, so one parse serves a million lines that differ
in their numbers.
"""

ZEROED = bytes.maketrans(b"123456789", b"0" * 9)

Span = tuple[int, int]


def mask_digits(text: str) -> str:
    # By way of bytes, which is several times faster than `str.translate`.
    return text.encode(errors="replace").translate(ZEROED).decode()
