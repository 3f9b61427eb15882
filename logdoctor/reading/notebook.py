"""The text of a saved Jupyter notebook, each piece on the line where the file has it."""

from __future__ import annotations

import contextlib
import json
import re

from logdoctor.reading.cleaning import as_one_line

LARGEST = 32 << 20
OPENING = re.compile(rb'\s*\{\s*"(?:cells|nbformat|metadata)"\s*:\s*[\[{\d]')
NOTEBOOK_KEY = re.compile(rb'"(?:cells|nbformat|kernelspec)"')
TOKEN = re.compile(rb'("[^"\\\n]*(?:\\.[^"\\\n]*)*")( *:)?|\n')
TEXT_KEYS = {b'"source"', b'"text"', b'"traceback"'}


def looks_like_notebook(head: bytes) -> bool:
    return bool(OPENING.match(head) and NOTEBOOK_KEY.search(head))


def notebook_text(notebook: bytes) -> bytes:
    """Walks tokens and not the document, to keep line numbers and to read a cut-off file."""
    text = bytearray()
    key = b""
    for token in TOKEN.finditer(notebook):
        string, colon = token.groups()
        if string is None:
            text += b"\n"
        elif colon:
            key = string
        elif key in TEXT_KEYS:
            with contextlib.suppress(ValueError):
                text += as_one_line(json.loads(string)) + b"\r"
    return bytes(text)
