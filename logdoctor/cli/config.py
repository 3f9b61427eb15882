"""`[tool.logdoctor]` in a project's pyproject.toml."""

from __future__ import annotations

import fnmatch
import os
import sys
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from logdoctor.cli.common import FAIL_ON
from logdoctor.engine.registry import require_cause
from logdoctor.errors import LogdoctorError

VERSION = 1
KEYS = ("version", "fail-on", "ignore", "per-path-ignores")


class Config(NamedTuple):
    root: Path = Path()
    fail_on: str = "error"
    ignore: frozenset[str] = frozenset()
    per_path_ignores: Mapping[str, frozenset[str]] = {}

    def ignored_in(self, source: str) -> frozenset[str]:
        """A pattern matches a path from the project's root, a folder above it, or a bare name."""
        if not self.per_path_ignores:
            return self.ignore
        path = Path(os.path.relpath(Path(source).absolute(), self.root))
        names = [path.as_posix(), path.name, *(each.as_posix() for each in path.parents[:-1])]
        matched = (
            causes
            for pattern, causes in self.per_path_ignores.items()
            if fnmatch.filter(names, pattern.removeprefix("./").rstrip("/").replace("**/", "*"))
        )
        return self.ignore.union(*matched)


def load_config(start: Path, causes: Collection[str]) -> Config:
    """From the nearest pyproject.toml that mentions logdoctor, up to the repository's root."""
    for folder in (start, *start.parents):
        path = folder / "pyproject.toml"
        if (table := _table(path)) is not None:
            return _parse(table, path, causes)
        if os.access(folder / ".git", os.F_OK):
            break
    return Config()


def _table(path: Path) -> Any:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return None
    if "logdoctor" not in text:
        return None
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    try:
        return tomllib.loads(text).get("tool", {}).get("logdoctor")
    except tomllib.TOMLDecodeError as error:
        raise LogdoctorError(f"{path}: {error}") from error


def _parse(table: Any, path: Path, causes: Collection[str]) -> Config:
    def mistake(key: str, what: str) -> LogdoctorError:
        return LogdoctorError(f"{path}: tool.logdoctor{key}: {what}")

    def cause_list(key: str, value: object) -> frozenset[str]:
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise mistake(key, "must be a list of cause ids")
        for cause in value:
            require_cause(cause, causes, str(mistake(key, "")))
        return frozenset(value)

    if not isinstance(table, dict):
        raise mistake("", "must be a table")
    if table.get("version", VERSION) != VERSION:
        raise mistake(".version", f"this logdoctor reads version {VERSION}")
    for key in table.keys() - KEYS:
        import difflib

        close = difflib.get_close_matches(key, KEYS, n=1)
        hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(KEYS)}"
        raise mistake(f".{key}", f"unknown key; {hint}")
    if table.get("fail-on", "error") not in FAIL_ON:
        raise mistake(".fail-on", f"must be one of {', '.join(FAIL_ON)}")
    per_path = table.get("per-path-ignores", {})
    if not isinstance(per_path, dict):
        raise mistake(".per-path-ignores", "must be a table of patterns")
    return Config(
        path.parent,
        table.get("fail-on", "error"),
        cause_list(".ignore", table.get("ignore", [])),
        {key: cause_list(f'.per-path-ignores."{key}"', value) for key, value in per_path.items()},
    )
