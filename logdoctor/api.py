"""The Python API. The command line and the web form call the same functions."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from concurrent.futures import Executor

from logdoctor.diagnoser import Diagnoser
from logdoctor.errors import LogdoctorError
from logdoctor.machine.sources import GpuSource
from logdoctor.report import Report
from logdoctor.sources import as_paths, find_logs, scan_bytes, scan_file, scan_files

__all__ = ["Report", "diagnose", "diagnose_files"]

StrPath = str | os.PathLike[str]


def diagnose(
    log: str | bytes | os.PathLike[str],
    *,
    gpu: GpuSource = None,
    rules: Iterable[StrPath] = (),
    ignore: Collection[str] = (),
    redact: bool = False,
) -> Report:
    """Diagnose one log. A `str` or `bytes` is the log itself; only a path object is opened.

    `gpu` is "live", or the path of a snapshot or of saved nvidia-smi output. By default only what
    the log holds is used. `rules` are folders of site rules, and `ignore` holds cause ids.
    Raises `LogdoctorError` if the log, `gpu` or a rule cannot be read.
    """
    diagnoser = Diagnoser.create(gpu, rules, ignore, redact)
    if isinstance(log, os.PathLike):
        scan = scan_file(os.fspath(log))
    elif isinstance(log, str | bytes):
        scan = scan_bytes(log.encode(errors="replace") if isinstance(log, str) else log)
    else:
        raise TypeError(f"log must be str, bytes or a path, not {type(log).__name__}")
    if scan.error:
        raise LogdoctorError(scan.error)
    return diagnoser.report([scan])


def diagnose_files(
    paths: Iterable[StrPath],
    *,
    job: bool = False,
    executor: Executor | None = None,
    gpu: GpuSource = None,
    rules: Iterable[StrPath] = (),
    ignore: Collection[str] = (),
    redact: bool = False,
) -> list[Report]:
    """Diagnose files and folders: one report a file, in order, or with `job`, one for them all.

    The files are scanned on `executor`, if one is given. One that cannot be read is named in its
    report's `error`. The other arguments are as for `diagnose`.
    """
    diagnoser = Diagnoser.create(gpu, rules, ignore, redact)
    scans = scan_files(find_logs(as_paths(paths)), executor)
    return [diagnoser.report(list(scans))] if job else [diagnoser.report([each]) for each in scans]
