"""Keep the last good run of each job, in one small file that is replaced atomically."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from logdoctor.environment.packages import installed_packages
from logdoctor.errors import LogdoctorError
from logdoctor.history.code import JobKey
from logdoctor.history.record import RunRecord
from logdoctor.state import state_folder, write_atomically

FOLDER = "history"
MAX_RECORDS, MAX_RECORDS_PER_JOB = 300, 8


class LastGoodRun(NamedTuple):
    record: RunRecord
    has_same_arguments: bool
    ended: float | None = None  # Unix time


def is_enabled(env: Mapping[str, str]) -> bool:
    return env.get("LOGDOCTOR_HISTORY", "").lower() != "none"


def load(key: JobKey) -> LastGoodRun | None:
    """Return the last good run with these arguments, or else the job's last with any."""
    with contextlib.suppress(OSError):
        folder = state_folder(FOLDER)
        exact = folder / _file_name(key)
        for path in [exact, *_newest_first(folder, f"{key.job}-*.json")]:
            with contextlib.suppress(OSError, ValueError):
                record = RunRecord.model_validate_json(path.read_bytes())
                return LastGoodRun(record, path == exact, path.stat().st_mtime)
    return None


def save(key: JobKey, record: RunRecord) -> None:
    """Store the record if that is possible. History is never a reason to fail."""
    with contextlib.suppress(OSError, ValueError, LogdoctorError):
        folder = state_folder(FOLDER, create=True)
        path = folder / _file_name(key)
        if _is_from_later_release(path):
            return
        record = record.model_copy(update={"unpinnable": _unpinnable(record)})
        write_atomically(path, record.model_dump_json().encode())
        surplus = _newest_first(folder, f"{key.job}-*.json")[MAX_RECORDS_PER_JOB:]
        for old in [*surplus, *_newest_first(folder, "*")[MAX_RECORDS:]]:
            old.unlink(missing_ok=True)


def _unpinnable(record: RunRecord) -> tuple[str, ...]:
    """The index may have a stranger's package under the name of one that came from elsewhere."""
    if not (record.packages and record.interpreter):
        return ()
    installed = installed_packages(record.interpreter, os.environ)
    pinnable = {
        name
        for name, package in installed.items()
        if package.is_from_index and package.installer != "conda"
    }
    return tuple(name for name in record.packages if name not in pinnable)


def _is_from_later_release(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return bool(json.loads(path.read_bytes())["version"] > 1)
    return False


def _file_name(key: JobKey) -> str:
    return f"{key.job}-{key.arguments}.json"


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    times = {}
    for path in folder.glob(pattern):
        with contextlib.suppress(OSError):  # another job may have just removed it
            times[path] = path.stat().st_mtime
    return sorted(times, key=times.__getitem__, reverse=True)
