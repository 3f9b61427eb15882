"""Find and read the files of known issues. `issue_format.py` has their keys."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any, NamedTuple

from logdoctor.errors import FormatError, LogdoctorError
from logdoctor.index import indexed
from logdoctor.resources import read_text, resource_folder

SUFFIXES = (".yaml", ".yml")
FILE_STEM = re.compile(r"[A-Za-z0-9][\w.-]*")


class IssueFile(NamedTuple):
    path: Path
    data: dict[str, Any]  # already validated; the `Issue` is built only if a log needs it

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
    depth = len(folder.parts)
    for path in sorted(path for path in folder.rglob("*.y*ml") if path.suffix in SUFFIXES):
        if not any(part.startswith(("_", ".")) for part in path.parts[depth:]):
            file = _read(path)
            if (other := files.setdefault(file.id, file)) is not file:
                raise LogdoctorError(f"{path}: {other.path} has the same id")
    return list(files.values())


def _read(path: Path) -> IssueFile:
    if not FILE_STEM.fullmatch(path.stem):
        raise LogdoctorError(f"{path}: the file's name is its id; use letters, digits and dashes")
    try:
        return IssueFile(path, indexed(parse_issue, read_text(path)))
    except FormatError as error:
        raise LogdoctorError(f"{path}: {error}") from error


def parse_issue(text: str) -> dict[str, Any]:
    """Return the file's data once it is known to be valid, or raise `FormatError`."""
    # The index has the built-in files, so most runs need neither module.
    from logdoctor.data.issue_format import validate
    from logdoctor.data.yaml_text import parse_yaml

    data: Any = parse_yaml(text)
    validate(data)
    return dict(data)
