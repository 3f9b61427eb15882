"""Turn a log's bytes into the lines that the page shows."""

from __future__ import annotations

import itertools
import re
import string

from logdoctor.input.cleaning import MIN_PIECE_BYTES
from logdoctor.output.log_view import LINE_BREAK
from logdoctor.phrases import ELLIPSIS, printable
from logdoctor.web.frames import frame_kind

MAX_LINE_CHARS = 20_000
MAX_PIECES_ABOVE_FRAME = 4
WORD_CHARS = f"{string.ascii_letters}{string.digits}_-+/."
GAP = re.compile(rf"{LINE_BREAK}\[(\d[\d,]{{0,20}}) characters are not shown\]{LINE_BREAK}")
GAP_MARGIN_CHARS = 500  # more than the text that any masking pattern reads around a secret
NON_LETTERS = re.compile(r"[\W\d_]+")


def display_lines(text: bytes) -> list[str]:
    """Split a log into printable lines, with each progress bar as it was last drawn."""
    text = text.rstrip()
    lines = text.decode(errors="replace").split("\n") if text else []
    return [line if line.isprintable() else _clean_line(line) for line in lines]


def widen_gap(masked_line: str) -> str:
    """Leave out the text beside a long line's gap, which may hide the label of a secret."""
    gap = GAP.search(masked_line)
    if gap is None:
        return masked_line
    start = masked_line[: gap.start()][:-GAP_MARGIN_CHARS]
    end = masked_line[gap.end() + GAP_MARGIN_CHARS :]
    omitted = int(gap[1].replace(",", "")) + 2 * GAP_MARGIN_CHARS
    # Worded differently, so that masking a masked copy does not widen the gap again.
    return LINE_BREAK.join([start, f"[about {omitted:,} characters are not shown]", end])


def _clean_line(line: str) -> str:
    # A carriage return either redraws a progress bar or starts a new message in the same line.
    pieces = [piece for piece in _split_at_carriage_returns(line) if piece.strip()]
    # A notebook's traceback is one line too, and its similar source lines are not redraws.
    if len(pieces) > 1 and not any(map(frame_kind, pieces[:MAX_PIECES_ABOVE_FRAME])):
        redraws = itertools.groupby(pieces, key=lambda piece: NON_LETTERS.sub("", piece))
        pieces = [list(group)[-1] for _, group in redraws]
    return printable(_omit_middle(LINE_BREAK.join(piece.expandtabs(4) for piece in pieces)))


def _split_at_carriage_returns(line: str) -> list[str]:
    """Rejoin a long line where the reader cut it, so that masking sees each secret whole."""
    pieces = []
    parts: list[str] = []
    for part in line.split("\r"):
        parts.append(part.removeprefix(ELLIPSIS) if parts else part)
        if len(part.encode()) < MIN_PIECE_BYTES:
            pieces.append("".join(parts))
            parts = []
    return [*pieces, "".join(parts)]


def _omit_middle(line: str) -> str:
    if len(line) <= MAX_LINE_CHARS:
        return line
    # Cut between words, because masking would not recognise half of a secret.
    start = line[: MAX_LINE_CHARS // 2].rstrip(WORD_CHARS)
    end = line[-MAX_LINE_CHARS // 2 :].lstrip(WORD_CHARS)
    omitted = len(line) - len(start) - len(end)
    return LINE_BREAK.join([start, f"[{omitted:,} characters are not shown]", end])
