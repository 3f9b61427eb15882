"""Bytes in any chunking to blocks of clean text that end at line ends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

from logdoctor.input import notebook
from logdoctor.input.archives import is_archive
from logdoctor.input.binary import HEAD, looks_binary
from logdoctor.input.cleaning import clean, without_wide_padding
from logdoctor.input.compression import MAGIC_LENGTH, Decompressor
from logdoctor.input.encoding import Utf8Transcoder

__all__ = ["BLOCK", "HEAD", "TextStream"]

BLOCK = 512 << 10  # small enough to stay in the processor's cache
BUNDLE_IN_MEMORY = 64 << 20  # more than the web form takes, so that it never writes to disk
NOTEBOOK_CUT_SHORT = "The notebook is cut short; it was read as far as it goes."


class TextStream:
    """Blocks are cut by size alone, so the chunking of the input cannot change them."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.binary = False
        self.cells: list[notebook.Cell] = []
        self.archive: IO[bytes] | None = None  # all of a tar or zip archive, which gives no text
        self.size = 0  # after decompression
        self._magic: bytes | None = b""
        self._archive: Decompressor | None = None
        self._head: bytes | None = b""
        self._transcoder = Utf8Transcoder(b"")
        self._notebook: notebook.NotebookReader | None = None
        self.pending: list[bytes] = []
        self._pending_size = 0
        self._seen_line_feed = False

    @property
    def compression(self) -> str | None:
        return self._archive.name if self._archive else None

    @property
    def is_plain(self) -> bool:
        """Whether the text's lines are the input's own line feeds."""
        is_converted = self._archive or self._notebook or not self._transcoder.is_utf8
        return self._seen_line_feed and not is_converted

    def feed(self, data: bytes) -> Iterator[bytes]:
        if self._magic is not None:
            self._magic += data
            if len(self._magic) < MAGIC_LENGTH:
                return
            data, self._magic = self._magic, None
            self._archive = Decompressor.detect(data)
        slices = (data[start : start + BLOCK] for start in range(0, len(data), BLOCK))
        for piece in self._archive.feed(data) if self._archive else slices:
            self._accept(piece)
            while self._pending_size >= BLOCK:
                yield self._take(BLOCK)

    def drain(self) -> Iterator[bytes]:
        """The complete lines so far, for a live log that cannot wait for a whole block."""
        if (
            self._head
            and b"\n" in self._head
            and not without_wide_padding(self._head).startswith(b"{")
            and b"\0" not in self._head
        ):
            self._settle_form()
        if any(b"\n" in piece for piece in self.pending):
            yield self._take(self._pending_size)

    def finish(self) -> Iterator[bytes]:
        self._accept(self._magic or b"")
        self._settle_form()
        if self._archive and self._archive.fault:
            self.notes.append(self._archive.fault)
        if self._notebook:
            self.pending.append(self._notebook.feed(b"", final=True))
            if self._notebook.is_cut_short:
                self.notes.append(NOTEBOOK_CUT_SHORT)
        yield self._cleaned(b"".join(self.pending))

    def _accept(self, data: bytes) -> None:
        self.size += len(data)
        if self._head is None:
            self._store(data)
            return
        self._head += data
        if len(self._head) >= HEAD:
            self._settle_form()

    def _settle_form(self) -> None:
        if self._head is None:
            return
        data, self._head = self._head, None
        if is_archive(data):
            import tempfile

            self.archive = tempfile.SpooledTemporaryFile(BUNDLE_IN_MEMORY)  # noqa: SIM115
        else:
            self._transcoder = Utf8Transcoder(data)
            head = without_wide_padding(Utf8Transcoder(data).feed(data[:HEAD]))
            if notebook.looks_like_notebook(head):
                self._notebook, self._seen_line_feed = notebook.NotebookReader(head), True
                self.cells = self._notebook.cells
            else:
                self.binary = looks_binary(head)
        self._store(data)

    def _store(self, data: bytes) -> None:
        if self.archive:
            self.archive.write(data)
            return
        data = self._transcoder.feed(data)
        if self._notebook:
            data = self._notebook.feed(without_wide_padding(data))
        if data:
            self.pending.append(data)
            self._pending_size += len(data)

    def _take(self, most: int) -> bytes:
        """The lines that end within the first `most` bytes."""
        *earlier, last = self.pending
        end = last.rfind(b"\n", 0, max(0, most - (self._pending_size - len(last)))) + 1
        if not end:
            earlier, last = [], b"".join(self.pending)
            end = last.rfind(b"\n", 0, most) + 1 or last.rfind(b"\r", 0, most - 1) + 1 or most
        self.pending, self._pending_size = [last[end:]], len(last) - end
        return self._cleaned(b"".join([*earlier, memoryview(last)[:end]]))

    def _cleaned(self, block: bytes) -> bytes:
        self._seen_line_feed = self._seen_line_feed or b"\n" in block
        # Beside line feeds, a lone CR only redraws a line. With none, it is the line end.
        return clean(block if self._seen_line_feed else block.replace(b"\r", b"\n"))
