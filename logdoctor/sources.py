"""Find log files, and scan them one by one or in parallel."""

from __future__ import annotations

import contextlib
import io
import itertools
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent import futures
from dataclasses import replace
from pathlib import Path
from typing import IO

from logdoctor.input import archives
from logdoctor.input.archives import Skipped, SkipReason
from logdoctor.input.encoding import HEAD_BYTES
from logdoctor.input.encoding import is_text as is_text
from logdoctor.input.stream import BLOCK_BYTES
from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan, Scanner

STDIN = "-"
PASTED = "log"  # the source name of a log that has no path
MAX_MEMBERS_TO_TRY = 1000  # to decide whether a zip file in a folder holds logs
MAX_FILES_PER_TASK = 16
MAX_PENDING_TASKS = 1024
MIN_PARALLEL_BYTES = 64 << 20  # below this, worker processes cost more than they save
MAX_PROCESSES = 8


def as_paths(paths: Iterable[str | os.PathLike[str]]) -> list[str]:
    """Return a list of paths. A single path is accepted too, and not split into letters."""
    if isinstance(paths, str | os.PathLike):
        return [os.fsdecode(paths)]
    return [os.fspath(path) for path in paths]


class _PathWithNotes(str):
    """The path of a folder's first log. Its scan gets the notes on the files that were skipped."""

    notes: Sequence[str] = ()


def find_logs(paths: Iterable[str]) -> list[str]:
    """Replace each folder with the logs in it, in natural order, without hidden or binary files."""
    return [log for path in paths for log in (_walk(path) if _is_folder(path) else [path])]


def _is_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)


def _walk(folder: str) -> list[str]:
    found: list[str] = []
    skipped, root = Skipped(), Path(folder).resolve()

    def keep_unreadable(error: OSError) -> None:
        found.append(error.filename)

    for parent, folders, names in os.walk(folder, onerror=keep_unreadable):
        for path in (Path(parent, name) for name in sorted(folders)):
            if path.name.startswith("."):
                folders.remove(path.name)
                skipped.add("hidden", f"{path.relative_to(folder)}/")
            elif os.path.islink(path) and not path.resolve().is_relative_to(root):  # noqa: PTH114
                skipped.add("linked", f"{path.relative_to(folder)}/")
        for path in (Path(parent, name) for name in sorted(names)):
            if reason := _reason_to_skip(path):
                skipped.add(reason, str(path.relative_to(folder)))
            else:
                found.append(str(path))
    path_of_first, *others = sorted(found, key=natural_order) or [folder]
    first = _PathWithNotes(path_of_first)
    first.notes = skipped.notes(folder)
    return [first, *others]


def natural_order(path: str) -> list[str]:
    """Return a sort key that puts `rank2` before `rank10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]


def _reason_to_skip(path: Path) -> SkipReason | None:
    if path.name.startswith("."):
        return "hidden"
    try:
        if path.exists() and not path.is_file():
            return "special"
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return None  # keep it, so that scanning reports the error
    if archives.is_zip(head):
        return None if archives.has_zip_name(path.name) and _contains_text(path) else "binary"
    return None if is_text(head) else "binary"


def _contains_text(archive: Path) -> bool:
    try:
        with archive.open("rb") as file:
            first_few = itertools.islice(archives.members(file), MAX_MEMBERS_TO_TRY)
            return any(is_text(content.read(HEAD_BYTES)) for _, _, content in first_few)
    except (OSError, archives.UnreadableMembersError):
        return True  # keep it, so that scanning reports the error


def scan_file(path: str, site: SiteGrammars = ()) -> Scan:
    """Scan a file, or standard input for `-`. An unreadable file gives a scan with an error."""
    notes = path.notes if isinstance(path, _PathWithNotes) else ()
    return _with_notes(_scan_file(str(path), site), notes)


def _scan_file(path: str, site: SiteGrammars) -> Scan:
    try:
        if path == STDIN:
            return scan_stream(sys.stdin.buffer, Scanner("stdin", site=site))
        with Path(path).open("rb", buffering=0) as file:
            scan = scan_stream(file, Scanner(path, site=site))
            return replace(scan, modified_at=os.fstat(file.fileno()).st_mtime)
    except OSError as error:
        is_empty_folder = isinstance(error, IsADirectoryError) and os.access(path, os.R_OK)
        reason = "no logs in this folder" if is_empty_folder else error.strerror or error
        return Scan(path, error=f"{path}: {reason}")


def _with_notes(scan: Scan, notes: Sequence[str]) -> Scan:
    """Add notes where they will be shown. An archive or an unreadable log shows none of its own."""
    if not notes:
        return scan
    if scan.archive_members:
        return replace(
            scan,
            archive_members=[
                _with_notes(scan.archive_members[0], notes),
                *scan.archive_members[1:],
            ],
        )
    if scan.error:
        return replace(scan, error=" ".join([f"{scan.error}.", *notes]))
    return replace(scan, notes=[*scan.notes, *notes])


def scan_bytes(data: bytes, source: str = PASTED, site: SiteGrammars = ()) -> Scan:
    return scan_stream(io.BytesIO(data), Scanner(source, site=site))


def scan_stream(file: IO[bytes], scanner: Scanner) -> Scan:
    while not scanner.stream.binary and (data := file.read(BLOCK_BYTES)):
        scanner.feed(data)
        if scanner.stream.archive and file.seekable():
            file.seek(0)
            return _scan_archive(file, scanner)
    return finish(scanner)


def finish(scanner: Scanner) -> Scan:
    """Return the scan of everything that the scanner was fed: one log, or an archive of logs."""
    scan, source = scanner.finish(), scanner.source
    if archive := scanner.stream.archive:
        with archive:
            archive.seek(0)
            return _with_notes(_scan_archive(archive, scanner), scanner.stream.notes)
    if scanner.stream.binary:
        return Scan(source, error=f"{source}: a binary file, not a log")
    return scan


def _scan_archive(file: IO[bytes], outer: Scanner) -> Scan:
    scans, skipped = [], Skipped()
    try:
        for name, modified, content in archives.members(file, skipped):
            scanner = outer.for_source(f"{outer.source}/{name}")
            while not scanner.stream.binary and (data := content.read(BLOCK_BYTES)):
                scanner.feed(data)
            scan = scanner.finish()
            if scanner.stream.binary or scanner.stream.archive:
                skipped.add("binary", name)
            else:
                scans.append(replace(scan, modified_at=modified))
    except archives.UnreadableMembersError as error:
        for name, reason in error.reasons.items():
            source = f"{outer.source}/{name}" if name else outer.source
            scans.append(Scan(source, error=f"{source}: {reason}"))
    scans.sort(key=lambda scan: (bool(scan.error), natural_order(scan.source)))
    error_text = None if scans else f"{outer.source}: no logs in this archive"
    scan = Scan(outer.source, error=error_text, archive_members=scans)
    return _with_notes(scan, skipped.notes(outer.source))


def logs_in(scans: Iterable[Scan]) -> list[Scan]:
    """Return the scans with each archive replaced by its members."""
    return [log for scan in scans for log in scan.archive_members or [scan]]


def _scan_batch(paths: Sequence[str], site: SiteGrammars) -> list[Scan]:
    return [scan_file(path, site) for path in paths]


def scan_files(
    paths: Sequence[str], executor: futures.Executor | None, site: SiteGrammars = ()
) -> Iterator[Scan]:
    """Yield each file's scan, in order. If a task fails, only its own files get an error."""
    if executor is None:
        yield from (scan_file(path, site) for path in paths)
        return
    batch_size = min(MAX_FILES_PER_TASK, len(paths) // 64 + 1)
    waiting: deque[tuple[Sequence[str], futures.Future[list[Scan]]]] = deque()
    for start in range(0, len(paths), batch_size):
        batch = paths[start : start + batch_size]
        try:
            task = executor.submit(_scan_batch, batch, site)
        except RuntimeError as error:  # a broken pool accepts no more tasks
            task = futures.Future()
            task.set_exception(error)
        waiting.append((batch, task))
        if len(waiting) > MAX_PENDING_TASKS:
            yield from _results(*waiting.popleft())
    while waiting:
        yield from _results(*waiting.popleft())


def _results(batch: Sequence[str], task: futures.Future[list[Scan]]) -> list[Scan]:
    try:
        return task.result()
    except Exception as error:
        reason = f"the worker that read it failed ({type(error).__name__})"
        return [Scan(path, error=f"{path}: {reason}") for path in batch]


def local_executor(
    paths: Sequence[str],
) -> contextlib.AbstractContextManager[futures.Executor | None]:
    """Return a process pool, or no executor if there is too little work to repay starting one."""
    workers = min(len(paths), os.cpu_count() or 1, MAX_PROCESSES)
    sizes = (Path(path).stat().st_size for path in paths if os.access(path, os.R_OK))
    if workers < 2 or STDIN in paths or sum(sizes) < MIN_PARALLEL_BYTES:
        return contextlib.nullcontext()
    # Ctrl-C ends a worker at once, and without a traceback.
    on_ctrl_c = (signal.SIGINT, signal.SIG_DFL)
    return futures.ProcessPoolExecutor(workers, initializer=signal.signal, initargs=on_ctrl_c)
