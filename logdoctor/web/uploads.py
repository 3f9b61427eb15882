"""From the files that were sent to the text of each log in them, all in memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from logdoctor.errors import LogdoctorError
from logdoctor.input import archives
from logdoctor.input.archives import Skipped
from logdoctor.input.stream import HEAD, TextStream
from logdoctor.phrases import printable
from logdoctor.sources import is_text, natural_order
from logdoctor.web.errors import (
    LARGEST_JOB,
    MOST_FILES,
    FieldName,
    Refusal,
    too_large,
    too_many_files,
)

STEP = 16 << 10  # small, since one step may unpack to a lot


class Upload(NamedTuple):
    name: str
    data: bytes
    field: FieldName = "file"


class LogFile(NamedTuple):
    name: str
    data: bytes  # as it came, for the scanner
    text: bytes  # as the scanner sees it, so that line numbers agree
    field: FieldName
    modified: float | None = None


def is_clutter(name: str, head: bytes) -> bool:
    """Whether it came with a folder and is hidden or binary, so that `check` would pass it by."""
    _, *inside = name.split("/")
    if not inside:
        return False
    if any(part.startswith(".") for part in inside):
        return True
    if archives.is_zip(head):  # checkpoints and NumPy's files are zip archives too
        return not name.lower().endswith(".zip")
    return not is_text(head[:HEAD])


class Unpacker:
    """Holds all the files of one job to the limits."""

    def __init__(self, keep_to_time: Callable[[], None]) -> None:
        self._keep_to_time = keep_to_time
        self._room = LARGEST_JOB
        self._files = 0
        self.skipped: list[str] = []  # binary files in a folder or an archive

    def logs_in(self, upload: Upload) -> list[LogFile]:
        stream, text = self._read(upload)
        if stream.archive:
            with stream.archive as archive:
                logs = self._members(upload, archive)
            fault = None if logs else "holds no logs"
        else:
            logs = [] if stream.binary else [LogFile(upload.name, upload.data, text, upload.field)]
            fault = None if logs else "is a binary file, not a log"
        if fault and "/" not in upload.name:  # a folder may hold anything
            subject = upload.name if upload.field == "file" else "That"
            raise Refusal(f"{subject} {fault}.", upload.field)
        if fault:
            self.skipped.append(upload.name)
        return logs

    def _members(self, upload: Upload, archive: IO[bytes]) -> list[LogFile]:
        logs = []
        for member, modified in self._text_members(upload, archive):
            stream, text = self._read(member)
            # An archive inside it is left out, like any other binary file.
            if not (stream.binary or stream.archive):
                logs.append(LogFile(member.name, member.data, text, "file", modified))
            else:
                self.skipped.append(member.name)
        return sorted(logs, key=lambda log: natural_order(log.name))

    def _text_members(self, upload: Upload, archive: IO[bytes]) -> Iterator[tuple[Upload, float]]:
        archive.seek(0)
        passed_over = Skipped()
        try:
            for name, modified, content in archives.members(archive, passed_over):
                head = content.read(HEAD)
                if is_text(head) and not archives.is_archive(head):
                    data = head + content.read(self._room)
                    yield Upload(printable(f"{upload.name}/{name}"), data), modified
                else:
                    self.skipped.append(printable(f"{upload.name}/{name}"))
        except LogdoctorError:
            raise
        except Exception as error:  # each library has its own classes for damaged input
            raise Refusal(f"{upload.name} is damaged, cut short or locked.", "file") from error
        self.skipped += (printable(f"{upload.name}/{name}") for name in passed_over.names)

    def _read(self, upload: Upload) -> tuple[TextStream, bytes]:
        self._files += 1
        if self._files > MOST_FILES:
            raise too_many_files()
        stream, blocks = TextStream(), []
        for start in range(0, len(upload.data), STEP):
            for block in stream.feed(upload.data[start : start + STEP]):
                blocks.append(block)
                self._check(stream, upload)
            self._check(stream, upload)  # an archive gives no blocks
        blocks += stream.finish()
        self._check(stream, upload)
        if not stream.archive:  # its members are counted in its place
            self._room -= stream.size
        return stream, b"".join(blocks)

    def _check(self, stream: TextStream, upload: Upload) -> None:
        self._keep_to_time()
        if stream.size > self._room:
            raise too_large(upload.name if upload.field == "file" else None, upload.field)
