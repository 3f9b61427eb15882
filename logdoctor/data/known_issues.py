"""Find and read the files of known issues. `issue_format.py` has their keys."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any

from logdoctor.errors import FormatError, LogdoctorError
from logdoctor.index import indexed, indexed_for_package
from logdoctor.resources import read_text, resource_folder

SUFFIXES = (".yaml", ".yml")
FILE_STEM = re.compile(r"[A-Za-z0-9][\w.-]*")
SUMMARY_KEYS = ("cause", "severity", "events", "grammar")


class IssueFile:
    """A known issue's file. Its summary says when it applies; the rest is read only then."""

    def __init__(
        self, filename: str, id: str, summary: dict[str, Any] | None = None, *, is_custom: bool
    ) -> None:
        self.filename = filename  # not a `Path`, as hundreds of those slow every start
        self.id = id
        self.is_custom = is_custom  # from a site's folder
        self.summary = summary or {key: self.data[key] for key in SUMMARY_KEYS if key in self.data}

    @property
    def path(self) -> Path:
        return Path(self.filename)

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """All of its keys, already validated."""
        try:
            return indexed(parse_issue, read_text(self.path))
        except FormatError as error:
            raise LogdoctorError(f"{self.path}: {error}") from error

    @property
    def is_note(self) -> bool:
        return self.summary.get("severity") == "info" or self.summary["cause"] == "harmless"


@functools.cache
def built_in_issue_files() -> list[IssueFile]:
    root = str(resource_folder("rules"))
    summaries = indexed_for_package(_summarise_built_in_issues)
    return [
        IssueFile(f"{root}/{name}", id, summary, is_custom=False) for name, id, summary in summaries
    ]


def _summarise_built_in_issues() -> list[tuple[str, str, dict[str, Any]]]:
    root = resource_folder("rules")
    files = issue_files_in(root, is_custom=False)
    return [(file.path.relative_to(root).as_posix(), file.id, file.summary) for file in files]


def issue_files_in(folder: Path, *, is_custom: bool) -> list[IssueFile]:
    """Read every YAML file below the folder whose path has no part that begins with `_` or `.`."""
    files: dict[str, IssueFile] = {}
    depth = len(folder.parts)
    for path in sorted(path for path in folder.rglob("*.y*ml") if path.suffix in SUFFIXES):
        if not any(part.startswith(("_", ".")) for part in path.parts[depth:]):
            file = _read(path, is_custom=is_custom)
            if (other := files.setdefault(file.id, file)) is not file:
                raise LogdoctorError(f"{path}: {other.path} has the same id")
    return list(files.values())


def _read(path: Path, *, is_custom: bool) -> IssueFile:
    if not FILE_STEM.fullmatch(path.stem):
        raise LogdoctorError(f"{path}: the file's name is its id; use letters, digits and dashes")
    return IssueFile(str(path), path.stem, is_custom=is_custom)


def parse_issue(text: str) -> dict[str, Any]:
    """Return the file's data once it is known to be valid, or raise `FormatError`."""
    # The index has the built-in files, so most runs need neither module.
    from logdoctor.data.issue_format import validate
    from logdoctor.data.yaml_text import parse_yaml

    data: Any = parse_yaml(text)
    validate(data)
    return dict(data)
