"""Mask digits, so that lines that differ only in their numbers are parsed once.

A text's *shape* is the text with every digit replaced by 0. Parsers see only shapes and return
positions, so one cached result serves every line of that shape.
"""

DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)

Span = tuple[int, int]  # a start and an end


def mask_digits(text: str) -> str:
    """Return the text's shape."""
    # Going through bytes is several times faster than `str.translate`.
    return text.encode(errors="replace").translate(DIGITS_TO_ZERO).decode()
