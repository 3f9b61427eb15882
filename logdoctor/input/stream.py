"""Turn a stream of bytes into blocks of clean UTF-8 text that end at line ends.

The steps are: decompress, convert to UTF-8, extract a notebook's output, cut into blocks, and clean
each block. The first bytes of the stream decide which steps apply.
"""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from typing import IO

from logdoctor.input.archives import is_archive
from logdoctor.input.cleaning import clean, without_wide_padding
from logdoctor.input.compression import MAGIC_BYTES, Decompressor
from logdoctor.input.encoding import HEAD_BYTES, Utf8Transcoder, looks_binary
from logdoctor.input.notebook import Cell, NotebookReader, looks_like_notebook

__all__ = ["BLOCK_BYTES", "HEAD_BYTES", "TextStream"]

BLOCK_BYTES = 512 << 10  # small enough to stay in the CPU cache
# More than the web form accepts, so that an upload is never written to disk.
MAX_ARCHIVE_MEMORY_BYTES = 64 << 20
NOTEBOOK_CUT_SHORT = "The notebook is cut short; it was read as far as it goes."


class TextStream:
    """Takes bytes in chunks of any size, and yields blocks of text.

    Blocks are cut by size alone, so they do not depend on how the input was chunked. A tar or zip
    archive yields no text: it is collected in `archive` for the caller to open.
    """

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.binary = False
        self.cells: list[Cell] = []
        self.archive: IO[bytes] | None = None
        self.size = 0  # in bytes, after decompression
        self.pending: list[bytes] = []  # text that is not yet in a block
        self._pending_size = 0
        # These two hold the first bytes until the compression and the format are known.
        self._magic: bytes | None = b""
        self._head: bytes | None = b""
        self._decompressor: Decompressor | None = None
        self._transcoder = Utf8Transcoder(b"")
        self._notebook: NotebookReader | None = None
        self._has_line_feeds = False

    @property
    def compression(self) -> str | None:
        return self._decompressor.name if self._decompressor else None

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Take more input, and yield each block that it completes."""
        if self._magic is not None:
            self._magic += data
            if len(self._magic) < MAGIC_BYTES:
                return
            data, self._magic = self._magic, None
            self._decompressor = Decompressor.detect(data)
        if self._decompressor:
            pieces = self._decompressor.feed(data)
        else:
            pieces = (data[at : at + BLOCK_BYTES] for at in range(0, len(data), BLOCK_BYTES))
        for piece in pieces:
            self._add_decompressed(piece)
            while self._pending_size >= BLOCK_BYTES:
                yield self._take_block(BLOCK_BYTES)

    def drain(self) -> Iterator[bytes]:
        """Yield the complete lines so far, for a live log that cannot wait for a whole block."""
        head = self._head or b""
        may_be_notebook = without_wide_padding(head).startswith(b"{")
        if b"\n" in head and b"\0" not in head and not may_be_notebook:
            self._detect_format()
        if any(b"\n" in piece for piece in self.pending):
            yield self._take_block(self._pending_size)

    def finish(self) -> Iterator[bytes]:
        """Yield the last block."""
        self._add_decompressed(self._magic or b"")
        self._detect_format()
        if self._decompressor and self._decompressor.error:
            self.notes.append(self._decompressor.error)
        if self._notebook:
            self.pending.append(self._notebook.feed(b"", final=True))
            if self._notebook.is_cut_short:
                self.notes.append(NOTEBOOK_CUT_SHORT)
        yield self._clean(b"".join(self.pending))

    def _add_decompressed(self, data: bytes) -> None:
        self.size += len(data)
        if self._head is None:
            self._convert(data)
            return
        self._head += data
        if len(self._head) >= HEAD_BYTES:
            self._detect_format()

    def _detect_format(self) -> None:
        """Decide, once, whether the input is an archive, a notebook, binary data or text."""
        if self._head is None:
            return
        data, self._head = self._head, None
        if is_archive(data):
            self.archive = tempfile.SpooledTemporaryFile(MAX_ARCHIVE_MEMORY_BYTES)  # noqa: SIM115
        else:
            self._transcoder = Utf8Transcoder(data)
            head = without_wide_padding(Utf8Transcoder(data).feed(data[:HEAD_BYTES]))
            if looks_like_notebook(head):
                self._notebook = NotebookReader(head)
                self._has_line_feeds = True
                self.cells = self._notebook.cells
            else:
                self.binary = looks_binary(head)
        self._convert(data)

    def _convert(self, data: bytes) -> None:
        """Add the data to the pending text, or to the archive."""
        if self.archive:
            self.archive.write(data)
            return
        data = self._transcoder.feed(data)
        if self._notebook:
            data = self._notebook.feed(without_wide_padding(data))
        if data:
            self.pending.append(data)
            self._pending_size += len(data)

    def _take_block(self, max_bytes: int) -> bytes:
        """Remove and return the pending lines that end within the first `max_bytes`."""
        # The cut is usually in the last piece. Looking there first avoids a copy.
        *earlier, last = self.pending
        earlier_size = self._pending_size - len(last)
        end = last.rfind(b"\n", 0, max(0, max_bytes - earlier_size)) + 1
        if not end:
            earlier, last = [], b"".join(self.pending)
            after_line_feed = last.rfind(b"\n", 0, max_bytes) + 1
            end = after_line_feed or last.rfind(b"\r", 0, max_bytes - 1) + 1 or max_bytes
        self.pending, self._pending_size = [last[end:]], len(last) - end
        return self._clean(b"".join([*earlier, memoryview(last)[:end]]))

    def _clean(self, block: bytes) -> bytes:
        self._has_line_feeds = self._has_line_feeds or b"\n" in block
        # In a log with line feeds, a lone CR only redraws a line. Otherwise it is the line end.
        return clean(block if self._has_line_feeds else block.replace(b"\r", b"\n"))
