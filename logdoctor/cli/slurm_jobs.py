"""`logdoctor check --slurm`"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from logdoctor.errors import LogdoctorError
from logdoctor.live.slurm import SOURCE, SlurmJob, find_jobs
from logdoctor.live.slurm_files import output_files, without_other_jobs
from logdoctor.parsing.scanner import Scan
from logdoctor.sources import find_logs, scan_bytes


def slurm_jobs(job_id: str, paths: Sequence[str]) -> Iterator[tuple[list[str], list[Scan]]]:
    """For a job, or each task of an array: its logs, and its state as one more."""
    jobs = find_jobs(job_id)
    if paths and len(jobs) > 1:
        raise LogdoctorError(f"job {job_id} is an array; with a PATH, name one task: {jobs[0].id}")
    for job in jobs:
        named = [log for path in paths for log in _logs_at(path, job)]
        logs = [log for log in output_files(job) if not any(_is_same(log, each) for each in named)]
        notes = [f"Job {job.id} is {job.state}."]
        if not logs and not named:
            notes.append("None of its output was found. Add the files or their folder as PATH.")
        yield [*logs, *named], [replace(scan_bytes(job.epilogue.encode(), SOURCE), notes=notes)]


def _logs_at(path: str, job: SlurmJob) -> list[str]:
    logs = find_logs([path])
    return logs if logs == [path] else without_other_jobs(job, logs)


def _is_same(first: str, second: str) -> bool:
    return Path(first).resolve() == Path(second).resolve()
