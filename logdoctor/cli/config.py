"""Read the `[tool.logdoctor]` table of a project's pyproject.toml."""

from __future__ import annotations

import fnmatch
import os
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from logdoctor.api import Diagnoser
from logdoctor.cli.common import FAIL_ON
from logdoctor.engine.registry import require_cause
from logdoctor.errors import LogdoctorError, suggestion
from logdoctor.report import UNEXPLAINED

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

VERSION = 1
KEYS = ("version", "fail-on", "ignore", "per-path-ignores")


class Config(NamedTuple):
    root: Path = Path()  # the folder of pyproject.toml
    fail_on: str = "error"
    ignore: frozenset[str] = frozenset()
    per_path_ignores: Mapping[str, frozenset[str]] = {}

    def apply(self, diagnoser: Diagnoser, paths: Sequence[str]) -> Diagnoser:
        """Return a diagnoser that also ignores the causes that are ignored for all these paths."""
        ignored = diagnoser.ignore | self.ignore
        if paths and self.per_path_ignores:
            ignored |= frozenset.intersection(*map(self._ignored_for_path, paths))
        return replace(diagnoser, ignore=ignored)

    def _ignored_for_path(self, source: str) -> frozenset[str]:
        """A pattern can match the path from the root, a folder above the file, or its name."""
        path = Path(os.path.relpath(Path(source).absolute(), self.root))
        names = [path.as_posix(), path.name, *(folder.as_posix() for folder in path.parents[:-1])]
        ignored: frozenset[str] = frozenset()
        for pattern, causes in self.per_path_ignores.items():
            if fnmatch.filter(names, pattern.removeprefix("./").rstrip("/").replace("**/", "*")):
                ignored |= causes
        return ignored


def load_config(start: Path, known_ids: Collection[str]) -> Config:
    """Load the nearest pyproject.toml that has the table, from `start` up to the git root."""
    for folder in (start, *start.parents):
        path = folder / "pyproject.toml"
        if (table := _read_table(path)) is not None:
            return _parse_table(table, path, [*known_ids, UNEXPLAINED])
        if os.access(folder / ".git", os.F_OK):
            break
    return Config()


def _read_table(path: Path) -> Any:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return None
    if "logdoctor" not in text:  # an unrelated file's syntax errors do not matter
        return None
    try:
        return tomllib.loads(text).get("tool", {}).get("logdoctor")
    except tomllib.TOMLDecodeError as error:
        raise LogdoctorError(f"{path}: {error}") from error


def _parse_table(table: Any, path: Path, known_ids: Collection[str]) -> Config:
    def error(key: str, problem: str) -> LogdoctorError:
        return LogdoctorError(f"{path}: tool.logdoctor{key}: {problem}")

    def cause_list(key: str, value: object) -> frozenset[str]:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise error(key, "must be a list of cause ids")
        for cause in value:
            require_cause(cause, known_ids, str(error(key, "")))
        return frozenset(value)

    if not isinstance(table, dict):
        raise error("", "must be a table")
    if table.get("version", VERSION) != VERSION:
        raise error(".version", f"this logdoctor reads version {VERSION}")
    if unknown := [key for key in table if key not in KEYS]:
        hint = suggestion(unknown[0], KEYS) or f"; the keys are {', '.join(KEYS)}"
        raise error(f".{unknown[0]}", f"unknown key{hint}")
    fail_on = table.get("fail-on", "error")
    if fail_on not in FAIL_ON:
        raise error(".fail-on", f"must be one of {', '.join(FAIL_ON)}")
    per_path = table.get("per-path-ignores", {})
    if not isinstance(per_path, dict):
        raise error(".per-path-ignores", "must be a table of patterns")
    return Config(
        root=path.parent,
        fail_on=fail_on,
        ignore=cause_list(".ignore", table.get("ignore", [])),
        per_path_ignores={
            pattern: cause_list(f'.per-path-ignores."{pattern}"', causes)
            for pattern, causes in per_path.items()
        },
    )
