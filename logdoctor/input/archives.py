"""tar and zip archives, read as folders. Nothing is unpacked to disk.

The note on what was left out of a folder or an archive.
"""

from __future__ import annotations

import io
import stat
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING, Literal, NamedTuple, cast

from logdoctor.input.compression import CHUNK, Content, chunks_of

if TYPE_CHECKING:
    from tarfile import TarFile, TarInfo

Reason = Literal["hidden", "binary", "linked", "special"]
MAX_NAMES = 5  # for each reason


class Skipped:
    def __init__(self) -> None:
        self._names: dict[Reason, dict[str, None]] = defaultdict(dict)

    def add(self, reason: Reason, name: str) -> None:
        self._names[reason][name] = None

    @property
    def names(self) -> list[str]:
        return [name for names in self._names.values() for name in names]

    def notes(self, place: str) -> list[str]:
        parts = [f"{_listed(list(names))} ({reason})" for reason, names in self._names.items()]
        return [f"Not read in {place}: {'; '.join(parts)}."] if parts else []


def _listed(names: list[str]) -> str:
    more = len(names) - MAX_NAMES
    return ", ".join(names[:MAX_NAMES]) + (f" and {more:,} more" if more > 0 else "")


ZIP_MAGIC = b"PK\x03\x04"
ZIP_ENCRYPTED = 1
TAR_MAGIC_AT = 257
TAR_BLOCK = 512
# Bounds on archives inside an archive, which can multiply its size without end.
MAX_DEPTH = 3
MAX_NESTED_BYTES = 4 << 30
MAX_NESTED_MEMBERS = 20_000
MAX_BUFFERED_ZIP = 64 << 20  # a zip is read from its end, so a streamed one is held in memory

DAMAGED = "damaged or cut short"
UNKNOWN_METHOD = "damaged, or compressed by an unknown method"
ENCRYPTED = "encrypted; unpack it first"
TOO_LARGE = "too large or too deeply nested to read inside an archive; unpack it first"


class UnreadableMembersError(Exception):
    def __init__(self, reasons: dict[str, str]) -> None:
        super().__init__(reasons)
        self.reasons = reasons  # by name; the archive's own is empty


class _LimitError(Exception):
    pass


class Member(NamedTuple):
    name: str
    modified: float
    content: Content


def is_zip(head: bytes) -> bool:
    return head.startswith(ZIP_MAGIC)


def has_zip_name(name: str) -> bool:
    """Checkpoints and NumPy's files are zip archives too, under other names."""
    return ".zip" in PurePosixPath(name.lower()).suffixes


def is_archive(head: bytes) -> bool:
    return is_zip(head) or head.startswith((b"ustar\0", b"ustar  \0"), TAR_MAGIC_AT)


def members(file: IO[bytes], skipped: Skipped | None = None) -> Iterator[Member]:
    """Each file that is not hidden, also in archives inside the archive.

    After the last one, raises `UnreadableMembersError` if any could not be read in full.
    """
    walk = _Walk(skipped or Skipped())
    head = file.read(len(ZIP_MAGIC))
    file.seek(0)
    yield from walk.archive(file if is_zip(head) else Content(chunks_of(file)), "", depth=0)
    if walk.unreadable:
        raise UnreadableMembersError(walk.unreadable)


class _Walk:
    def __init__(self, skipped: Skipped) -> None:
        self.unreadable: dict[str, str] = {}
        self._skipped = skipped
        self._bytes_left = MAX_NESTED_BYTES
        self._members_left = MAX_NESTED_MEMBERS

    def archive(self, file: IO[bytes] | Content, name: str, depth: int) -> Iterator[Member]:
        """`file` is a seekable zip, or else any archive as a stream."""
        try:
            self._check_limits(depth)
            if isinstance(file, Content):
                found = self._streamed_members(file, name, depth)
            else:
                found = self._zip_members(file, name, depth)
            for member in found:
                self._members_left -= depth > 0
                self._check_limits(depth)
                yield from self._expanded(member, depth)
        except _LimitError:
            self.unreadable[name] = TOO_LARGE
        except Exception:  # each library has its own classes for damaged input
            self._note_incomplete(name, depth, DAMAGED)

    def _expanded(self, member: Member, depth: int) -> Iterator[Member]:
        head = member.content.peek_decompressed(TAR_BLOCK)
        if not head and member.content.is_incomplete:
            self._note_incomplete(member.name, depth, UNKNOWN_METHOD)
        elif not is_archive(head):
            yield member
            if member.content.is_incomplete:
                self._note_incomplete(member.name, depth, DAMAGED)
        elif is_zip(head) and not has_zip_name(member.name):
            self._skipped.add("binary", member.name)
        else:
            yield from self.archive(member.content, member.name, depth + 1)

    def _streamed_members(self, file: Content, outer: str, depth: int) -> Iterator[Member]:
        content = self._counted(file.decompressed_chunks(), depth)
        if is_zip(content.peek(len(ZIP_MAGIC))):
            data = content.read(MAX_BUFFERED_ZIP + 1)
            if len(data) > MAX_BUFFERED_ZIP:
                raise _LimitError
            yield from self._zip_members(io.BytesIO(data), outer, depth)
        else:
            while _skip_padding(content):  # several may be joined end to end
                yield from self._tar_members(content, outer)
        if content.is_incomplete:
            raise EOFError

    def _zip_members(self, file: IO[bytes], outer: str, depth: int) -> Iterator[Member]:
        import zipfile

        def chunks(entry: zipfile.ZipInfo) -> Iterator[bytes]:
            with archive.open(entry) as content:
                yield from chunks_of(content)

        with zipfile.ZipFile(file) as archive:
            for entry in archive.infolist():
                if entry.is_dir() or not (name := self._visible_name(outer, entry.filename)):
                    continue
                if stat.S_ISLNK(entry.external_attr >> 16):
                    self._skipped.add("linked", name)
                elif entry.flag_bits & ZIP_ENCRYPTED:
                    self.unreadable[name] = ENCRYPTED
                else:
                    modified = time.mktime((*entry.date_time, 0, 0, -1))
                    yield Member(name, modified, self._counted(chunks(entry), depth))

    def _tar_members(self, file: Content, outer: str) -> Iterator[Member]:
        import tarfile

        with tarfile.open(fileobj=cast("IO[bytes]", file), mode="r:") as archive:
            for entry in archive:
                if entry.isdir() or not (name := self._visible_name(outer, entry.name)):
                    continue
                if entry.isfile():
                    yield Member(name, entry.mtime, Content(_tar_chunks(file, archive, entry)))
                else:
                    is_link = entry.issym() or entry.islnk()
                    self._skipped.add("linked" if is_link else "special", name)
        # tarfile takes a bad or missing header for the archive's end, which is a block of NULs.
        if file.last_read != bytes(TAR_BLOCK):
            raise EOFError

    def _visible_name(self, outer: str, path: str) -> str | None:
        """None for a hidden one. `/` and `../` are dropped from its start, as tar and unzip do."""
        parts = [part for part in PurePosixPath(path.lstrip("/")).parts if part != ".."] or ["_"]
        prefix = f"{outer}/" if outer else ""
        for count, part in enumerate(parts, 1):
            if part.startswith((".", "__MACOSX")):
                ending = "/" if count < len(parts) else ""
                self._skipped.add("hidden", prefix + "/".join(parts[:count]) + ending)
                return None
        return prefix + "/".join(parts)

    def _counted(self, chunks: Iterator[bytes], depth: int) -> Content:
        def within_limits() -> Iterator[bytes]:
            for chunk in chunks:
                self._bytes_left -= len(chunk)
                self._check_limits(depth)
                yield chunk

        return Content(within_limits() if depth else chunks)

    def _is_over_limits(self, depth: int) -> bool:
        return depth > MAX_DEPTH or (depth > 0 and min(self._bytes_left, self._members_left) < 0)

    def _check_limits(self, depth: int) -> None:
        if self._is_over_limits(depth):
            raise _LimitError

    def _note_incomplete(self, name: str, depth: int, reason: str) -> None:
        self.unreadable[name] = TOO_LARGE if self._is_over_limits(depth) else reason


def _tar_chunks(file: Content, archive: TarFile, entry: TarInfo) -> Iterator[bytes]:
    if entry.issparse() and (content := archive.extractfile(entry)):
        yield from chunks_of(content)
        return
    # tarfile's own reader would discard the last chunk of a member that is cut short.
    left = entry.size
    while left and (chunk := file.read(min(left, CHUNK))):
        left -= len(chunk)
        yield chunk
    if left:
        raise EOFError


def _skip_padding(file: Content) -> bool:
    """Whether anything follows the NULs."""
    while (ahead := file.peek(CHUNK)) and not ahead.lstrip(b"\0"):
        file.read(CHUNK)
    file.read(len(ahead) - len(ahead.lstrip(b"\0")))
    return bool(ahead)
