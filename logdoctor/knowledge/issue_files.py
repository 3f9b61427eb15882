"""Find and read the files of known issues."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any, NamedTuple

from logdoctor.errors import LogdoctorError
from logdoctor.index import indexed
from logdoctor.knowledge.issue_format import ID, FormatError, parse_issue
from logdoctor.resources import read_text, resource_folder

SUFFIXES = (".yaml", ".yml")


class IssueFile(NamedTuple):
    path: Path
    data: dict[str, Any]  # valid for `Issue`, which is built only if a log calls for it

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def is_note(self) -> bool:
        return self.data.get("severity") == "info" or self.data["cause"] == "harmless"


@functools.cache
def built_in_issue_files() -> list[IssueFile]:
    return issue_files_in(resource_folder("rules"))


def issue_files_in(folder: Path) -> list[IssueFile]:
    """Read every YAML file below the folder whose path has no part that begins with `_` or `.`."""
    files: dict[str, IssueFile] = {}
    for path in sorted(each for each in folder.rglob("*.y*ml") if each.suffix in SUFFIXES):
        if not any(part.startswith(("_", ".")) for part in path.relative_to(folder).parts):
            file = _read(path)
            if (other := files.setdefault(file.id, file)) is not file:
                raise LogdoctorError(f"{path}: {other.path} has the same id")
    return list(files.values())


def _read(path: Path) -> IssueFile:
    if not ID.fullmatch(path.stem):
        raise LogdoctorError(f"{path}: the file's name is its id; use letters, digits and dashes")
    try:
        return IssueFile(path, indexed(parse_issue, read_text(path)))
    except FormatError as error:
        raise LogdoctorError(f"{path}: {error}") from error
