"""Extract the output of a saved Jupyter notebook, keeping the line numbers of its JSON file."""

from __future__ import annotations

import contextlib
import json
import re
from dataclasses import dataclass

from logdoctor.data.variables import is_recorded
from logdoctor.input.lines import as_one_line

NOTEBOOK_START = re.compile(rb'\s*\{\s*"(?:cells|nbformat|nbformat_minor|metadata)"\s*:\s*[\[{\d]')
NOTEBOOK_KEY = re.compile(rb'"(?:cells|nbformat|kernelspec)"')
# A line feed, a brace, or a string that may be cut off. A key includes its colon and any number.
TOKEN = re.compile(rb'"([^"\\\n]*(?:\\.[^"\\\n]*)*)(?:"( *:(?: *(\d+))?)?)?|[\n{}]')
WHOLE_CHARACTERS = re.compile(rb"(?:[^\\]+|\\u\w{4}|\\[^u])*")
LOOK_AHEAD_BYTES = 64  # a token this near the end of the input may be incomplete
MAX_STRING_BYTES = 256 << 10  # a longer string is read in pieces
OUTPUT_KEYS = {b"text", b"text/plain", b"traceback"}  # Rich's tracebacks are text/plain
CELL_DEPTH = 2  # how many JSON objects are open inside a cell
# Only known variable settings are kept from a cell's code. The rest may hold secrets.
PYTHON_SETTING = re.compile(
    r"""^[ \t]*os\.(?:environ\[|environ\.setdefault\(|putenv\()["'](?P<name>\w+)["'](?:\] *=|,)"""
    r""" *(?:"[^"\n]*"|'[^'\n]*')(?! *[+%.])\)?""",
    re.MULTILINE,
)
SHELL_LINE = re.compile(r"^[ \t!]*(?:%env|%set_env|export) .*", re.MULTILINE)
SHELL_SETTING = re.compile(r"""(?<= )(?P<name>\w+)=(?:"[^"\n]*"|'[^'\n]*'|[^\s;&|'"])*""")


@dataclass
class Cell:
    line: int
    execution_count: int | None = None


def looks_like_notebook(head: bytes) -> bool:
    return bool(NOTEBOOK_START.match(head) and NOTEBOOK_KEY.search(head))


class NotebookReader:
    """Converts a notebook's JSON to log text, a chunk at a time.

    It reads tokens instead of parsing the document. That keeps line numbers, bounds memory, and
    works on a truncated file. If the whole file is one line, each text gets a line of its own.
    """

    def __init__(self, head: bytes) -> None:
        self.cells: list[Cell] = []
        self._is_one_line = b"\n" not in head.strip()
        self._unread = b""
        self._key = b""  # the latest key
        self._section = b""  # the latest top-level key
        self._depth, self._line = 0, 1

    @property
    def is_cut_short(self) -> bool:
        return self._depth > 0

    def feed(self, data: bytes, *, final: bool = False) -> bytes:
        buffer, self._unread = self._unread + data, b""
        text = bytearray()
        for token in TOKEN.finditer(buffer):
            if final or token.end() < len(buffer) - LOOK_AHEAD_BYTES:
                text += self._read_token(token)
                continue
            self._unread = buffer[token.start() :]
            if len(token[1] or b"") > MAX_STRING_BYTES:
                piece = _first_piece(token[1])
                text += self._read_string(piece)
                self._unread = b'"' + self._unread[1 + len(piece) :]
            break
        return bytes(text)

    def _read_token(self, token: re.Match[bytes]) -> bytes:
        string, colon, number = token.groups()
        if token[0] == b"\n":
            self._line += 1
            return b"\n"
        if string is None:
            self._depth += 1 if token[0] == b"{" else -1
            if token[0] == b"{" and self._depth == CELL_DEPTH and self._section == b"cells":
                self.cells.append(Cell(self._line))
        elif colon:
            self._key = string
            if self._depth == 1:
                self._section = string
            if string == b"execution_count" and self._depth == CELL_DEPTH and self.cells and number:
                self.cells[-1].execution_count = int(number[:18])
        else:
            return self._read_string(string)
        return b""

    def _read_string(self, string: bytes) -> bytes:
        text = ""
        if self._key in OUTPUT_KEYS:
            text = _unescape(string)
        elif self._key == b"source":
            text = _settings_in(_unescape(string))
        if not text:
            return b""
        if self._is_one_line:
            self._line += 1
            return as_one_line(text) + b"\n"
        return as_one_line(text) + b"\r"


def _first_piece(string: bytes) -> bytes:
    """Return the start of a long string, up to its last line break if it has one."""
    whole = WHOLE_CHARACTERS.match(b"".join(string.rpartition(b"\\n")[:2]) or string)
    assert whole  # the pattern also matches an empty string
    return whole[0] or string


def _unescape(string: bytes) -> str:
    text = string.decode(errors="replace")
    with contextlib.suppress(ValueError):  # the file may be cut within an escape
        text = json.loads(f'"{text}"', strict=False)
    return text


def _settings_in(code: str) -> str:
    """Return only the parts of a cell's code that set known environment variables."""
    settings = [found[0] for found in PYTHON_SETTING.finditer(code) if is_recorded(found["name"])]
    for line in SHELL_LINE.findall(code):
        known = (found[0] for found in SHELL_SETTING.finditer(line) if is_recorded(found["name"]))
        settings += (f"export {setting}" for setting in known)
    return "\n".join(settings)
