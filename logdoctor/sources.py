"""Finding logs, and scanning them one by one or in parallel."""

from __future__ import annotations

import contextlib
import io
import itertools
import os
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

from logdoctor.input import archives
from logdoctor.input.archives import Reason, Skipped
from logdoctor.input.binary import HEAD
from logdoctor.input.binary import is_text as is_text
from logdoctor.input.stream import BLOCK
from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan, Scanner

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

STDIN = "-"
PASTED = "log"
MEMBERS_TO_TRY = 1000
FILES_PER_TASK = 16
TASKS_IN_FLIGHT = 1024
WORTH_PROCESSES = 64 << 20
MOST_PROCESSES = 8


def as_paths(paths: Iterable[str | os.PathLike[str]]) -> list[str]:
    """One path where several may stand is taken as meant, and not letter by letter."""
    if isinstance(paths, str | os.PathLike):
        return [os.fsdecode(paths)]
    return [os.fspath(path) for path in paths]


class FirstLog(str):
    """The path of a folder's first log, whose scan gets the notes on what the walk skipped."""

    notes: Sequence[str] = ()


def find_logs(paths: Iterable[str]) -> list[str]:
    """Folders are walked in natural order, leaving out hidden and binary files."""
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
    first = FirstLog(path_of_first)
    first.notes = skipped.notes(folder)
    return [first, *others]


def natural_order(path: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]


def _reason_to_skip(path: Path) -> Reason | None:
    if path.name.startswith("."):
        return "hidden"
    try:
        if path.exists() and not path.is_file():
            return "special"
        with path.open("rb") as file:
            head = file.read(HEAD)
    except OSError:
        return None  # so that it is reported
    if archives.is_zip(head):
        return None if archives.has_zip_name(path.name) and _holds_text(path) else "binary"
    return None if is_text(head) else "binary"


def _holds_text(archive: Path) -> bool:
    try:
        with archive.open("rb") as file:
            first_few = itertools.islice(archives.members(file), MEMBERS_TO_TRY)
            return any(is_text(content.read(HEAD)) for _, _, content in first_few)
    except (OSError, archives.UnreadableMembersError):
        return True  # so that it is reported


def scan_file(path: str, site: SiteGrammars = ()) -> Scan:
    notes = path.notes if isinstance(path, FirstLog) else ()
    return _with_notes(_scan_file(str(path), site), notes)


def _scan_file(path: str, site: SiteGrammars) -> Scan:
    try:
        if path == STDIN:
            return scan_stream(sys.stdin.buffer, Scanner("stdin", site=site))
        with Path(path).open("rb", buffering=0) as file:
            scan = scan_stream(file, Scanner(path, site=site))
            return replace(scan, modified=os.fstat(file.fileno()).st_mtime)
    except OSError as error:
        is_empty_folder = isinstance(error, IsADirectoryError) and os.access(path, os.R_OK)
        reason = "no logs in this folder" if is_empty_folder else error.strerror or error
        return Scan(path, error=f"{path}: {reason}")


def _with_notes(scan: Scan, notes: Sequence[str]) -> Scan:
    """Puts them where a report shows them: it has no notes of an archive or an unreadable log."""
    if not notes:
        return scan
    if scan.members:
        return replace(scan, members=[_with_notes(scan.members[0], notes), *scan.members[1:]])
    if scan.error:
        return replace(scan, error=" ".join([f"{scan.error}.", *notes]))
    return replace(scan, notes=[*scan.notes, *notes])


def scan_bytes(data: bytes, source: str = PASTED, site: SiteGrammars = ()) -> Scan:
    return scan_stream(io.BytesIO(data), Scanner(source, site=site))


def scan_stream(file: IO[bytes], scanner: Scanner) -> Scan:
    while not scanner.stream.binary and (data := file.read(BLOCK)):
        scanner.feed(data)
        if scanner.stream.archive and file.seekable():
            file.seek(0)
            return _scan_bundle(file, scanner)
    return finish(scanner)


def finish(scanner: Scanner) -> Scan:
    """The scan of all that was fed, whether that was a log or an archive of them."""
    scan, source = scanner.finish(), scanner.source
    if archive := scanner.stream.archive:
        with archive:
            archive.seek(0)
            return _with_notes(_scan_bundle(archive, scanner), scanner.stream.notes)
    return (
        Scan(source, error=f"{source}: a binary file, not a log") if scanner.stream.binary else scan
    )


def _scan_bundle(file: IO[bytes], outer: Scanner) -> Scan:
    scans, skipped = [], Skipped()
    try:
        for name, modified, content in archives.members(file, skipped):
            scanner = outer.for_source(f"{outer.source}/{name}")
            while not scanner.stream.binary and (data := content.read(BLOCK)):
                scanner.feed(data)
            scan = scanner.finish()
            if scanner.stream.binary or scanner.stream.archive:
                skipped.add("binary", name)
            else:
                scans.append(replace(scan, modified=modified))
    except archives.UnreadableMembersError as error:
        for name, reason in error.reasons.items():
            source = f"{outer.source}/{name}" if name else outer.source
            scans.append(Scan(source, error=f"{source}: {reason}"))
    scans.sort(key=lambda scan: (bool(scan.error), natural_order(scan.source)))
    error_text = None if scans else f"{outer.source}: no logs in this archive"
    scan = Scan(outer.source, error=error_text, members=scans)
    return _with_notes(scan, skipped.notes(outer.source))


def logs_in(scans: Iterable[Scan]) -> list[Scan]:
    """With each archive's members in its place."""
    return [log for scan in scans for log in scan.members or [scan]]


def _scan_each(paths: Sequence[str], site: SiteGrammars) -> list[Scan]:
    return [scan_file(path, site) for path in paths]


def scan_files(
    paths: Sequence[str], executor: Executor | None, site: SiteGrammars = ()
) -> Iterator[Scan]:
    """In order. If the executor loses a task, its files are reported and the rest go on."""
    if executor is None:
        yield from (scan_file(path, site) for path in paths)
        return
    from concurrent.futures import Future

    step = min(FILES_PER_TASK, len(paths) // 64 + 1)
    waiting: deque[tuple[Sequence[str], Future[list[Scan]]]] = deque()
    for start in range(0, len(paths), step):
        batch = paths[start : start + step]
        try:
            task = executor.submit(_scan_each, batch, site)
        except RuntimeError as error:  # a pool that has broken takes no more
            task = Future()
            task.set_exception(error)
        waiting.append((batch, task))
        if len(waiting) > TASKS_IN_FLIGHT:
            yield from _results(*waiting.popleft())
    while waiting:
        yield from _results(*waiting.popleft())


def _results(batch: Sequence[str], task: Future[list[Scan]]) -> list[Scan]:
    try:
        return task.result()
    except Exception as error:
        reason = f"the worker that read it failed ({type(error).__name__})"
        return [Scan(path, error=f"{path}: {reason}") for path in batch]


def local_executor(paths: Sequence[str]) -> contextlib.AbstractContextManager[Executor | None]:
    """Processes, where there is enough work to pay for starting them."""
    workers = min(len(paths), os.cpu_count() or 1, MOST_PROCESSES)
    sizes = (Path(path).stat().st_size for path in paths if os.access(path, os.R_OK))
    if workers < 2 or STDIN in paths or sum(sizes) < WORTH_PROCESSES:
        return contextlib.nullcontext()
    import signal
    from concurrent.futures import ProcessPoolExecutor

    # Ctrl-C ends a worker at once, and without a traceback.
    on_ctrl_c = (signal.SIGINT, signal.SIG_DFL)
    return ProcessPoolExecutor(workers, initializer=signal.signal, initargs=on_ctrl_c)
