"""Record each change to the user's files before making it, so that it can always be reversed.

A record is a folder with `record.json` and a copy of each source file. While it is named `pending`,
whoever finds it rolls it back. Renaming it to `applied-TIME` keeps the change, and renaming it back
undoes it. This module imports only the standard library, since a cure may change the others.
"""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import shutil
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from logdoctor.errors import LogdoctorError
from logdoctor.repair.merge import without_edit
from logdoctor.repair.swap import Swap
from logdoctor.state import PRIVATE_FOLDER_MODE, digest, state_folder, write_atomically

VERSION = 1
MAX_APPLIED = 5  # each keeps the packages that it replaced
RECORD_NAME = "record.json"
EDITED_SUFFIX = ".edited"


@dataclass(frozen=True)
class SourceChange:
    path: str
    old_digest: str
    new_digest: str

    @property
    def link(self) -> Path:
        """A second name for the original file. Renaming it back works even on a full disk."""
        path = Path(self.path)
        return path.with_name(f".logdoctor-original-{digest(path.name, 8)}")

    def current_digest(self) -> str | None:
        with contextlib.suppress(FileNotFoundError):
            return digest(Path(self.path).read_bytes())
        return None


@dataclass(frozen=True)
class Record:
    summary: list[str] = field(default_factory=list)  # the change, in words
    sources: list[SourceChange] = field(default_factory=list)
    swap: Swap | None = None
    version: int = VERSION


class Journal:
    """The records of one project folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder / "scratch"  # for throwaway environments and trials' reports
        self.may_have_left_edit = False  # in a file that the user saved during a trial
        self._pending = folder / "pending"
        self._messages = folder / "messages"

    @classmethod
    def of_working_folder(cls) -> Journal:
        try:
            return cls(state_folder("fix", digest(str(Path.cwd())), create=True))
        except OSError as error:
            reason = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
            advice = "Set XDG_STATE_HOME to a folder of your own"
            raise LogdoctorError(f"cannot keep undo records ({reason}). {advice}") from error

    @contextlib.contextmanager
    def locked(self) -> Iterator[int]:
        """Keep any other `fix` out of this folder, and yield the lock's descriptor."""
        with (self.folder / "lock").open("a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise LogdoctorError("another `logdoctor fix` is at work in this folder") from None
            try:
                yield file.fileno()
            finally:
                fcntl.flock(file, fcntl.LOCK_UN)

    @property
    def has_pending(self) -> bool:
        return self._pending.exists()

    def record_and_edit(
        self, sources: Mapping[Path, tuple[bytes, bytes]], summary: list[str]
    ) -> None:
        """Start a record, then change each file from its old content to its new."""
        changes = [SourceChange(str(path), *map(digest, pair)) for path, pair in sources.items()]
        self._pending.mkdir(PRIVATE_FOLDER_MODE)
        for index, (old, new) in enumerate(sources.values()):
            write_atomically(self._pending / str(index), old)
            write_atomically(self._pending / f"{index}{EDITED_SUFFIX}", new)
        # Before the record exists, or rolling it back could reverse the user's own edit.
        for change in changes:
            if change.current_digest() != change.old_digest:
                raise LogdoctorError(f"{change.path} has been edited since logdoctor read it")
        self._write(Record(summary, changes))
        for change, (path, (_, new)) in zip(changes, sources.items(), strict=True):
            if change.current_digest() != change.old_digest:
                raise LogdoctorError(f"{path} has been edited since logdoctor read it")
            with contextlib.suppress(OSError):  # without hard links, the copy is used
                os.link(path, change.link)
            write_atomically(path, new, like=path.stat())

    def add_swap(self, swap: Swap) -> None:
        record = read_record(self._pending)
        self._write(Record(record.summary, record.sources, swap))

    def commit(self) -> None:
        """Keep the pending change, and forget the oldest ones."""
        record = read_record(self._pending)
        for source in record.sources:
            source.link.unlink(missing_ok=True)
        self._pending.rename(self.folder / f"applied-{time.time_ns()}")
        for folder in self.applied()[:-MAX_APPLIED]:
            with contextlib.suppress(LogdoctorError, OSError):
                _discard(folder, read_record(folder))

    def applied(self) -> list[Path]:
        """Return the records of applied cures, oldest first."""
        return sorted(self.folder.glob("applied-*"))

    def undo(self, applied: Path) -> list[str]:
        applied.rename(self._pending)
        return self.roll_back()

    def roll_back(self) -> list[str]:
        """Reverse the pending change, if any. Return a message for each file saved meanwhile."""
        if not (self._pending / RECORD_NAME).exists():  # so nothing has been changed yet
            shutil.rmtree(self._pending, ignore_errors=True)
            return []
        record = read_record(self._pending)
        messages: list[str | None] = []
        if record.swap:
            messages += map(self._keep_copy, record.swap.edited_files())
            record.swap.revert()
        messages += [
            self._restore(source, self._pending / str(index))
            for index, source in enumerate(record.sources)
        ]
        _discard(self._pending, record)
        return list(filter(None, messages))

    def _keep_copy(self, path: Path) -> str:
        """Save a package's file that was edited after an interrupted change."""
        kept = self.folder / f"edited-{time.time_ns()}-{path.name[-100:]}"
        if path.is_dir() and not path.is_symlink():
            shutil.copytree(path, kept, symlinks=True)
        else:
            shutil.copy2(path, kept, follow_symlinks=False)
        return f"{path} was edited meanwhile. Your version is now {kept}"

    def _restore(self, source: SourceChange, copy: Path) -> str | None:
        path, current, message = Path(source.path), source.current_digest(), None
        if current == source.new_digest:
            if source.link.exists() and digest(source.link.read_bytes()) == source.old_digest:
                source.link.replace(path)
            else:
                write_atomically(path, copy.read_bytes(), like=path.stat())
        elif current != source.old_digest:
            message = self._restore_saved_file(path, copy)
        source.link.unlink(missing_ok=True)
        return message

    def _restore_saved_file(self, path: Path, copy: Path) -> str:
        old = copy.read_bytes()
        with contextlib.suppress(FileNotFoundError):
            new = copy.with_suffix(EDITED_SUFFIX).read_bytes()
            merged = without_edit(old, new, path.read_bytes())
            if merged is not None:
                write_atomically(path, merged, like=path.stat())
                return f"{path} was edited meanwhile. It keeps your changes, without the trial's."
        kept = self.folder / f"original-{time.time_ns()}-{path.name[-100:]}"
        write_atomically(kept, old)
        self.may_have_left_edit = True
        return f"{path} was edited meanwhile, and may still hold the change. Original: {kept}"

    def leave_message(self, message: str) -> None:
        """Keep a message for the next `fix` in this folder."""
        with contextlib.suppress(OSError), self._messages.open("ab") as file:
            file.write(os.fsencode(f"{message}\n"))

    def take_messages(self) -> list[str]:
        if not self._messages.exists():
            return []
        messages = os.fsdecode(self._messages.read_bytes()).splitlines()
        self._messages.unlink()
        return messages

    def _write(self, record: Record) -> None:
        write_atomically(self._pending / RECORD_NAME, json.dumps(asdict(record)).encode())


def read_record(folder: Path) -> Record:
    path = folder / RECORD_NAME
    try:
        data = json.loads(path.read_bytes())
        if data["version"] != VERSION:
            raise LogdoctorError(f"{path} is from a later logdoctor; use that one in this folder")
        sources = [SourceChange(**source) for source in data["sources"]]
        return Record(data["summary"], sources, data["swap"] and Swap(**data["swap"]))
    except (FileNotFoundError, KeyError, TypeError, ValueError) as error:
        raise LogdoctorError(f"{path} is damaged; move its folder away to go on") from error


def _discard(folder: Path, record: Record) -> None:
    """The record goes first: with only some of a swap's files, it would revert wrongly."""
    (folder / RECORD_NAME).unlink()
    shutil.rmtree(folder, ignore_errors=True)
    if record.swap:
        record.swap.discard()
