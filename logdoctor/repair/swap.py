"""Exchange packages in an environment by renaming files, which can be reversed at any point.

The new files are first installed into a folder inside the environment, and the old ones move
there. So applying and undoing need no package index, and no free disk space.
"""

from __future__ import annotations

import contextlib
import glob
import hashlib
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

FOLDER_NAME = ".logdoctor-undo"
READ_BYTES = 1 << 20


@dataclass(frozen=True)
class Swap:
    """The files that leave and enter an environment, relative to its root, `prefix`."""

    prefix: str
    name: str  # of its folder
    outgoing: list[str]
    incoming: list[str]
    digests: dict[str, str] = field(default_factory=dict)  # of the incoming files

    @property
    def folder(self) -> Path:
        return Path(self.prefix, FOLDER_NAME, self.name)

    @property
    def new_folder(self) -> Path:
        return self.folder / "new"

    @property
    def old_folder(self) -> Path:
        return self.folder / "old"

    def with_files(self, replaced: Collection[str]) -> Swap:
        """Return the swap of these files for those that have been installed in `new_folder`."""
        incoming = sorted(files_under(self.new_folder))
        overwritten = {name for name in incoming if os.path.lexists(Path(self.prefix, name))}
        digests = {name: _digest(self.new_folder / name) for name in incoming}
        outgoing = sorted({*replaced, *overwritten})
        return replace(self, outgoing=outgoing, incoming=incoming, digests=digests)

    def edited_files(self) -> list[Path]:
        """Return the files that `revert` would delete or overwrite, and `apply` did not write."""
        prefix, installed = Path(self.prefix), self._installed()
        edited = [name for name in installed if _digest(prefix / name) != self.digests.get(name)]
        removed = set(self.outgoing).difference(self.incoming)
        recreated = [
            name
            for name in sorted(removed)
            if os.path.lexists(self.old_folder / name) and os.path.lexists(prefix / name)
        ]
        return [prefix / name for name in (*edited, *recreated) if not is_cached_bytecode(name)]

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
        for name in self._installed():
            for bytecode in bytecode_files(prefix / name):
                bytecode.unlink(missing_ok=True)
            if os.path.lexists(prefix / name):  # it may have been such bytecode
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

    def _installed(self) -> list[str]:
        """Return the incoming files that are now in the environment."""
        old_in_place = {
            name for name in self.outgoing if not os.path.lexists(self.old_folder / name)
        }
        return [
            name
            for name in self.incoming
            if name not in old_in_place
            and not os.path.lexists(self.new_folder / name)
            and os.path.lexists(Path(self.prefix, name))
        ]


def is_cached_bytecode(name: str) -> bool:
    return "__pycache__" in Path(name).parts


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


def _digest(path: Path) -> str:
    if path.is_symlink():
        return f"link to {path.readlink()}"
    if not path.is_file():
        return "not a file"
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while data := file.read(READ_BYTES):
            digest.update(data)
    return digest.hexdigest()


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _remove_empty_folders(prefix: Path, names: Iterable[str]) -> None:
    """Remove these files' folders if empty, since Python would import them as packages."""
    parents = {parent for name in names for parent in Path(name).parents[:-1]}
    for folder in sorted(parents | {parent / "__pycache__" for parent in parents}, reverse=True):
        with contextlib.suppress(OSError):
            (prefix / folder).rmdir()
