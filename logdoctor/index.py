"""Summaries of the built-in grammars and rules, generated when the package is built.

Reading every grammar with Lark takes seconds, so a run looks up summaries here, and loads only
those that its log needs. What the index lacks is summarised when it is needed, which is the case
for a site's files and for files that were edited since the build.

The file is a table of contents followed by the summaries, each pickled on its own.
"""

from __future__ import annotations

import functools
import hashlib
import inspect
import mmap
import os
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from logdoctor.resources import IS_CHECKOUT, PACKAGE, resource_folder

T = TypeVar("T")

INDEX_FILE = PACKAGE / "index.bin"
SOURCE_SUFFIXES = (".py", ".lark", ".yaml", ".yml")


class _IndexFile:
    def __init__(self) -> None:
        self.stamp = ""  # of the checkout that it was built from
        self.recorded: dict[str, Any] | None = None  # while a new index is being built
        self.spans: dict[str, tuple[int, int]] = {}
        if INDEX_FILE.exists():
            with INDEX_FILE.open("rb") as file:
                self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                self.stamp, self.spans = pickle.load(file)
                self._offset = file.tell()

    def read(self, key: str) -> Any:
        start, end = self.spans[key]
        return pickle.loads(self._data[self._offset + start : self._offset + end])


def indexed(summarise: Callable[..., T], *texts: str) -> T:
    """Return `summarise(*texts)`, which must be plain data that depends on nothing else."""
    key = _key(summarise, texts)
    return _record(key, _index().read(key) if key in _index().spans else summarise(*texts))


def is_indexed(summarise: Callable[..., object], *texts: str) -> bool:
    """Return True if `indexed` would only have to look the result up."""
    return _key(summarise, texts) in _index().spans


def indexed_for_package(summarise: Callable[[], T]) -> T:
    """Return `summarise()`, which may depend on any built-in file, without reading those files."""
    key = summarise.__name__
    return _record(key, _index().read(key) if _is_current() else summarise())


def rebuild(use_every_summary: Callable[[], None]) -> None:
    """Write the summaries that the function uses. Those of unchanged files are copied."""
    _index().stamp = ""  # so that no summary of the whole package is copied
    recorded = _index().recorded = {}
    use_every_summary()
    spans, body = {}, bytearray()
    for key, summary in recorded.items():
        start = len(body)
        body += pickle.dumps(summary, protocol=5)
        spans[key] = (start, len(body))
    draft = INDEX_FILE.with_suffix(".tmp")
    draft.write_bytes(pickle.dumps((_checkout_stamp(), spans), protocol=5) + body)
    _index.cache_clear()  # Windows cannot replace a file that is mapped
    draft.replace(INDEX_FILE)


def _key(summarise: Callable[..., object], texts: Sequence[str]) -> str:
    inputs = "\0".join([summarise.__name__, _source_hash(summarise), *texts])
    return hashlib.sha256(inputs.encode(errors="replace")).hexdigest()[:24]


def _record(key: str, summary: T) -> T:
    if (recorded := _index().recorded) is not None:
        recorded[key] = summary
    return summary


@functools.cache
def _index() -> _IndexFile:
    return _IndexFile()


def _is_current() -> bool:
    """An installed package's files do not change, but a checkout's do."""
    return bool(_index().stamp) and (not IS_CHECKOUT or _index().stamp == _checkout_stamp())


@functools.cache
def _checkout_stamp() -> str:
    """Return a hash of the names and modification times of the source files."""
    folders = [str(PACKAGE), str(resource_folder("grammars")), str(resource_folder("rules"))]
    files = []
    while folders:
        for entry in os.scandir(folders.pop()):
            if entry.name.endswith(SOURCE_SUFFIXES):
                files.append(f"{entry.path} {entry.stat(follow_symlinks=False).st_mtime_ns}")
            elif entry.is_dir() and entry.name != "__pycache__":
                folders.append(entry.path)
    return hashlib.sha256(os.fsencode("\n".join(sorted(files)))).hexdigest()


@functools.cache
def _source_hash(function: Callable[..., object]) -> str:
    """Editing the module that makes a summary outdates it too."""
    return hashlib.sha256(Path(inspect.getfile(function)).read_bytes()).hexdigest()
