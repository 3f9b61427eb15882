"""Read the files in tar and zip archives as streams. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import stat
import tarfile
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, Literal, NamedTuple, cast

from logdoctor.input.chunks import CHUNK_BYTES, ChunkReader, chunks_of

ZIP_MAGIC = b"PK\x03\x04"
ZIP_ENCRYPTED_FLAG = 1
TAR_MAGIC_OFFSET = 257
TAR_BLOCK_BYTES = 512
# Limits on archives inside an archive, which could otherwise expand without end.
MAX_DEPTH = 3
MAX_NESTED_BYTES = 4 << 30
MAX_NESTED_MEMBERS = 20_000
MAX_BUFFERED_ZIP_BYTES = 64 << 20  # a zip is read from its end, so a streamed one is held in memory

DAMAGED = "damaged or cut short"
UNKNOWN_METHOD = "damaged, or compressed by an unknown method"
ENCRYPTED = "encrypted; unpack it first"
TOO_LARGE = "too large or too deeply nested to read inside an archive; unpack it first"

MAX_LISTED_NAMES = 5  # for each reason, in the note on skipped files

SkipReason = Literal["hidden", "binary", "linked", "special"]


class Skipped:
    """Collects the files that were left out of an archive or a folder, for a note in the report."""

    def __init__(self) -> None:
        self._names: dict[SkipReason, dict[str, None]] = defaultdict(dict)

    def add(self, reason: SkipReason, name: str) -> None:
        self._names[reason][name] = None

    @property
    def names(self) -> list[str]:
        return [name for names in self._names.values() for name in names]

    def notes(self, place: str) -> list[str]:
        parts = [f"{_short_list(list(names))} ({reason})" for reason, names in self._names.items()]
        return [f"Not read in {place}: {'; '.join(parts)}."] if parts else []


class UnreadableMembersError(Exception):
    """Some members could not be read in full."""

    def __init__(self, reasons: dict[str, str]) -> None:
        super().__init__(reasons)
        self.reasons = reasons  # by member name, where an empty name means the archive itself


class _LimitError(Exception):
    """Nested archives exceed a limit."""


class Member(NamedTuple):
    name: str
    modified: float  # Unix time
    content: ChunkReader


def is_zip(head: bytes) -> bool:
    return head.startswith(ZIP_MAGIC)


def has_zip_name(name: str) -> bool:
    """Return False for checkpoints and NumPy's files, which are zip archives too."""
    return ".zip" in PurePosixPath(name.lower()).suffixes


def is_archive(head: bytes) -> bool:
    return is_zip(head) or head.startswith((b"ustar\0", b"ustar  \0"), TAR_MAGIC_OFFSET)


def members(file: IO[bytes], skipped: Skipped | None = None) -> Iterator[Member]:
    """Yield each file that is not hidden, including those in nested archives.

    After the last one, raise `UnreadableMembersError` if any could not be read in full.
    """
    walker = _ArchiveWalker(skipped or Skipped())
    head = file.read(len(ZIP_MAGIC))
    file.seek(0)
    yield from walker.members(file if is_zip(head) else ChunkReader(chunks_of(file)), "", depth=0)
    if walker.unreadable:
        raise UnreadableMembersError(walker.unreadable)


class _ArchiveWalker:
    """Walks one archive and those inside it. `depth` is 0 for the outermost."""

    def __init__(self, skipped: Skipped) -> None:
        self.unreadable: dict[str, str] = {}
        self._skipped = skipped
        self._bytes_left = MAX_NESTED_BYTES
        self._members_left = MAX_NESTED_MEMBERS

    def members(self, file: IO[bytes] | ChunkReader, name: str, depth: int) -> Iterator[Member]:
        """Yield the members of a seekable zip file, or of any archive in a `ChunkReader`."""
        try:
            self._check_limits(depth)
            if isinstance(file, ChunkReader):
                found = self._streamed_members(file, name, depth)
            else:
                found = self._zip_members(file, name, depth)
            for member in found:
                if depth > 0:
                    self._members_left -= 1
                self._check_limits(depth)
                yield from self._expand(member, depth)
        except _LimitError:
            self.unreadable[name] = TOO_LARGE
        except Exception:  # each library has its own exceptions for damaged input
            self._note_incomplete(name, depth, DAMAGED)

    def _expand(self, member: Member, depth: int) -> Iterator[Member]:
        """Yield the member itself, or its members if it is an archive."""
        head = member.content.peek_decompressed(TAR_BLOCK_BYTES)
        if not head and member.content.is_incomplete:
            self._note_incomplete(member.name, depth, UNKNOWN_METHOD)
        elif not is_archive(head):
            yield member
            if member.content.is_incomplete:
                self._note_incomplete(member.name, depth, DAMAGED)
        elif is_zip(head) and not has_zip_name(member.name):
            self._skipped.add("binary", member.name)
        else:
            yield from self.members(member.content, member.name, depth + 1)

    def _streamed_members(self, file: ChunkReader, outer: str, depth: int) -> Iterator[Member]:
        content = self._limited_reader(file.decompressed_chunks(), depth)
        if is_zip(content.peek(len(ZIP_MAGIC))):
            data = content.read(MAX_BUFFERED_ZIP_BYTES + 1)
            if len(data) > MAX_BUFFERED_ZIP_BYTES:
                raise _LimitError
            yield from self._zip_members(io.BytesIO(data), outer, depth)
        else:
            while _skip_padding(content):  # several tar archives may be concatenated
                yield from self._tar_members(content, outer)
        if content.is_incomplete:
            raise EOFError

    def _zip_members(self, file: IO[bytes], outer: str, depth: int) -> Iterator[Member]:
        def chunks(entry: zipfile.ZipInfo) -> Iterator[bytes]:
            with archive.open(entry) as content:
                yield from chunks_of(content)

        with zipfile.ZipFile(file) as archive:
            for entry in archive.infolist():
                if entry.is_dir() or not (name := self._visible_name(outer, entry.filename)):
                    continue
                if stat.S_ISLNK(entry.external_attr >> 16):
                    self._skipped.add("linked", name)
                elif entry.flag_bits & ZIP_ENCRYPTED_FLAG:
                    self.unreadable[name] = ENCRYPTED
                else:
                    modified = time.mktime((*entry.date_time, 0, 0, -1))
                    yield Member(name, modified, self._limited_reader(chunks(entry), depth))

    def _tar_members(self, file: ChunkReader, outer: str) -> Iterator[Member]:
        with tarfile.open(fileobj=cast("IO[bytes]", file), mode="r:") as archive:
            for entry in archive:
                if entry.isdir() or not (name := self._visible_name(outer, entry.name)):
                    continue
                if entry.isfile():
                    yield Member(name, entry.mtime, ChunkReader(_tar_chunks(file, archive, entry)))
                else:
                    is_link = entry.issym() or entry.islnk()
                    self._skipped.add("linked" if is_link else "special", name)
        # tarfile takes a bad or missing header for the archive's end, which is a block of NULs.
        if file.last_read != bytes(TAR_BLOCK_BYTES):
            raise EOFError

    def _visible_name(self, outer: str, path: str) -> str | None:
        """Return the full name, or None if it is hidden. Drop `/` and `../`, as tar does."""
        parts = [part for part in PurePosixPath(path.lstrip("/")).parts if part != ".."] or ["_"]
        prefix = f"{outer}/" if outer else ""
        for count, part in enumerate(parts, 1):
            if part.startswith((".", "__MACOSX")):
                slash = "/" if count < len(parts) else ""
                self._skipped.add("hidden", prefix + "/".join(parts[:count]) + slash)
                return None
        return prefix + "/".join(parts)

    def _limited_reader(self, chunks: Iterator[bytes], depth: int) -> ChunkReader:
        """Return a reader that counts the bytes of nested archives against the limit."""

        def within_limits() -> Iterator[bytes]:
            for chunk in chunks:
                self._bytes_left -= len(chunk)
                self._check_limits(depth)
                yield chunk

        return ChunkReader(within_limits() if depth else chunks)

    def _is_over_limits(self, depth: int) -> bool:
        return depth > MAX_DEPTH or (depth > 0 and min(self._bytes_left, self._members_left) < 0)

    def _check_limits(self, depth: int) -> None:
        if self._is_over_limits(depth):
            raise _LimitError

    def _note_incomplete(self, name: str, depth: int, reason: str) -> None:
        self.unreadable[name] = TOO_LARGE if self._is_over_limits(depth) else reason


def _tar_chunks(
    file: ChunkReader, archive: tarfile.TarFile, entry: tarfile.TarInfo
) -> Iterator[bytes]:
    if entry.issparse() and (content := archive.extractfile(entry)):
        yield from chunks_of(content)
        return
    # tarfile's own reader would discard the last chunk of a member that is cut short.
    left = entry.size
    while left and (chunk := file.read(min(left, CHUNK_BYTES))):
        left -= len(chunk)
        yield chunk
    if left:
        raise EOFError


def _skip_padding(file: ChunkReader) -> bool:
    """Skip NUL bytes, and return True if anything follows them."""
    while (ahead := file.peek(CHUNK_BYTES)) and not ahead.lstrip(b"\0"):
        file.read(CHUNK_BYTES)
    file.read(len(ahead) - len(ahead.lstrip(b"\0")))
    return bool(ahead)


def _short_list(names: list[str]) -> str:
    listed = ", ".join(names[:MAX_LISTED_NAMES])
    more = len(names) - MAX_LISTED_NAMES
    return f"{listed} and {more:,} more" if more > 0 else listed
