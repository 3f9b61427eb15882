"""Exchange packages in an environment by renaming files, which can be reversed at any point.

The new files are first installed into a folder inside the environment, and the old ones move
there. So applying and undoing need no package index, and no free disk space.
"""

from __future__ import annotations

import contextlib
import glob
import os
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER_NAME = ".logdoctor-undo"


@dataclass(frozen=True)
class Swap:
    """The files that leave and enter an environment, relative to its root, `prefix`."""

    prefix: str
    name: str  # of its folder
    outgoing: list[str]
    incoming: list[str]

    @property
    def folder(self) -> Path:
        return Path(self.prefix, FOLDER_NAME, self.name)

    @property
    def new_folder(self) -> Path:
        return self.folder / "new"

    @property
    def old_folder(self) -> Path:
        return self.folder / "old"

    def apply(self) -> None:
        prefix = Path(self.prefix)
        for name in self.outgoing:
            _move(prefix / name, self.old_folder / name)
        for name in self.incoming:
            _move(self.new_folder / name, prefix / name)
        _remove_empty_folders(prefix, self.outgoing)

    def revert(self) -> None:
        """Reverse any part of `apply`. If this is interrupted, it can be called again."""
        prefix = Path(self.prefix)
        if not self.folder.exists():
            return
        for name in self.incoming:
            if not os.path.lexists(self.new_folder / name) and os.path.lexists(prefix / name):
                for bytecode in bytecode_files(prefix / name):
                    bytecode.unlink(missing_ok=True)
                _move(prefix / name, self.new_folder / name)
        for name in self.outgoing:
            if os.path.lexists(self.old_folder / name):
                _move(self.old_folder / name, prefix / name)
        _remove_empty_folders(prefix, self.incoming)

    def discard(self) -> None:
        """Delete the set-aside files, which ends the chance to revert.

        Remove the journal's record of this swap first.
        """
        shutil.rmtree(self.folder, ignore_errors=True)
        with contextlib.suppress(OSError):
            self.folder.parent.rmdir()


def bytecode_files(path: Path) -> list[Path]:
    if path.suffix != ".py":
        return []
    return list(path.with_name("__pycache__").glob(f"{glob.escape(path.stem)}.*.pyc"))


def files_under(folder: Path) -> Iterator[str]:
    """Yield the relative name of each file and link."""
    for parent, folders, files in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        relative = Path(parent).relative_to(folder)
        yield from (str(relative / name) for name in (*files, *links))


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _remove_empty_folders(prefix: Path, names: Iterable[str]) -> None:
    """Remove these files' folders if empty, since Python would import them as packages."""
    parents = {parent for name in names for parent in Path(name).parents[:-1]}
    for folder in sorted(parents | {parent / "__pycache__" for parent in parents}, reverse=True):
        with contextlib.suppress(OSError):
            (prefix / folder).rmdir()
