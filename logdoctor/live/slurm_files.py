"""Find one Slurm job's output files, in folders that other jobs write to as well."""

from __future__ import annotations

import contextlib
import glob
import re
from collections.abc import Sequence
from pathlib import Path

from logdoctor.live.slurm import SlurmJob

PLACEHOLDER = re.compile(r"%(\d*)(.)")  # in sbatch's file name patterns, such as %j or %3a
MAX_PADDING = 10
NO_ARRAY_TASK = "4294967294"  # the value of %a outside an array
STEP = r"(?:\d+|batch|extern|interactive)"
HOST = r"[A-Za-z][\w.-]*"
NO_MATCH = "(?!)"
LOG_SUFFIXES = (".out", ".err", ".log")
CLOCK_SKEW_S = 300  # allows for a file server's clock, and an epilogue after the job's end
# Directly before a number, these make it an array task, a step, or part of a word such as seed42.
NOT_AN_ID = re.compile(r"(?:(?<![A-Za-z\d])\d+[_.+]|[A-Za-z])$")
ID_PREFIX = re.compile(r"(?i:job|jobid|slurm|(?<![a-z])j|\.[oe])$")
SEPARATE_NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?![A-Za-z\d])")


def output_files(job: SlurmJob) -> list[str]:
    if not job.outputs:
        return _files_named_after(job)
    return list(
        dict.fromkeys(path for output in job.outputs for path in _files_matching(job, output))
    )


def without_other_jobs(job: SlurmJob, paths: Sequence[str]) -> list[str]:
    """Return the paths without those whose name or modification time shows another job."""
    own = [path for path in paths if _has_id(job, path)]
    name_patterns = {_without_digits(path) for path in own}
    return [
        path
        for path in paths
        if path in own or (_without_digits(path) not in name_patterns and _may_be_from(job, path))
    ]


def _files_matching(job: SlurmJob, output: str) -> list[str]:
    """Return the job's files that match an `--output` or `--error` pattern."""
    path = str(Path(job.folder.replace("%", "%%"), output))
    if "\\" in output:  # a backslash turns the placeholders off
        path = str(Path(job.folder, output.replace("\\", ""))).replace("%", "%%")
    # Fill unknown parts with a digit, so that an id directly beside one does not count as unique.
    filled = PLACEHOLDER.sub(lambda found: _placeholder_value(job, found) or "0", path)
    is_unique = _has_id(job, filled) or any(found[2] == "J" for found in PLACEHOLDER.finditer(path))
    wildcards, pattern, done = "", "", 0
    for found in PLACEHOLDER.finditer(path):
        text, done = path[done : found.start()], found.end()
        value = _placeholder_value(job, found)
        wildcards += glob.escape(text) + ("*" if value is None else glob.escape(value))
        pattern += re.escape(text)
        pattern += _placeholder_regex(job, found, is_unique) if value is None else re.escape(value)
    wildcards, pattern = wildcards + glob.escape(path[done:]), pattern + re.escape(path[done:])
    paths = [path for path in _glob(wildcards) if re.fullmatch(pattern, path)]
    return paths if is_unique else [path for path in paths if _may_be_from(job, path)]


def _placeholder_value(job: SlurmJob, placeholder: re.Match[str]) -> str | None:
    """Return the placeholder's value, or None if it can stand for several."""
    array, _, task = job.id.partition("_")
    task = task or NO_ARRAY_TASK
    numbers = {"j": job.raw_id, "A": array.partition("+")[0], "a": task, "b": task[-1]}
    if number := numbers.get(placeholder[2]):
        return number.zfill(_width(placeholder))
    if placeholder[2] in "JNnrSst":
        return None
    return {"x": job.name, "u": job.user, "%": "%"}.get(placeholder[2], placeholder[0])


def _placeholder_regex(job: SlurmJob, placeholder: re.Match[str], is_unique: bool) -> str:
    """Return a regex for the placeholder. `is_unique` if the rest of the name has the job's id."""
    batch_host = re.escape(job.host) if job.host else NO_MATCH
    return {
        "J": rf"{job.raw_id.zfill(_width(placeholder))}(?:\.{STEP})?",
        "N": HOST if is_unique else batch_host,
        "S": r"\w+" if is_unique else NO_MATCH,
        "s": STEP,
    }.get(placeholder[2], r"\d+")


def _width(placeholder: re.Match[str]) -> int:
    return min(int(placeholder[1] or 0), MAX_PADDING)


def _has_id(job: SlurmJob, path: str) -> bool:
    array, _, task = job.id.partition("_")
    as_task = rf"|{re.escape(array)}\D{{1,8}}0*{re.escape(task)}" if task else ""
    return bool(re.search(rf"(?<!\d)0*(?:{job.raw_id}(?!_\d){as_task})(?!\d)", path))


def _files_named_after(job: SlurmJob) -> list[str]:
    """Search the job's folder and one level below, for when Slurm has no record of the paths."""
    number = re.split(r"[_+]", job.id)[0]
    patterns = [f"{depth}*{id_}*" for depth in ("", "*/") for id_ in (number, job.raw_id)]
    folder = glob.escape(job.folder)
    found = (path for pattern in patterns for path in _glob(f"{folder}/{pattern}"))
    return [
        path
        for path in dict.fromkeys(found)
        if path.endswith(LOG_SUFFIXES) and _is_named_after(job, Path(path).name)
        if _may_be_from(job, path)
    ]


def _is_named_after(job: SlurmJob, name: str) -> bool:
    """Return True if the id stands alone in the name, and no other number could be a job id."""
    if job.name and not job.name.isdecimal():
        name = re.sub(rf"^{re.escape(job.name)}(?<!\d)|^{re.escape(job.name)}(?!\d)", "-", name)
    array, _, task = job.id.partition("_")
    own = rf"{re.escape(array)}_0*{re.escape(task)}|" if task else ""
    for found in re.finditer(rf"(?<!\d)0*(?:{own}{job.raw_id}(?!_\d))(?![A-Za-z\d])", name):
        before, after = name[: found.start()], name[found.end() :]
        others = SEPARATE_NUMBER.findall(f"{before} {after}")
        is_alone = not NOT_AN_ID.search(before) or ID_PREFIX.search(before)
        if is_alone and all(len(other) < len(job.raw_id) for other in others):
            return True
    return False


def _may_be_from(job: SlurmJob, path: str) -> bool:
    """Return False if the file was last written before the job started or after it ended."""
    if job.state == "PENDING" and not job.restarts:
        return False
    with contextlib.suppress(OSError):
        written = Path(path).stat().st_mtime
        is_earlier = job.start is not None and written < job.start - CLOCK_SKEW_S
        return not is_earlier and (job.end is None or written <= job.end + CLOCK_SKEW_S)
    return True


def _without_digits(path: str) -> str:
    return re.sub(r"\d+(?:_\d+)?", "0", path)


def _glob(pattern: str) -> list[str]:
    paths = glob.glob(pattern)  # noqa: PTH207 (absolute)
    return sorted(path for path in paths if Path(path).is_file())
