"""Collect the state and the output files of a Slurm job, for `check --slurm`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from logdoctor.cli.log_groups import LogGroup
from logdoctor.errors import LogdoctorError
from logdoctor.live import slurm, slurm_files
from logdoctor.sources import find_logs, scan_bytes


def slurm_groups(job_id: str, paths: Sequence[str]) -> list[LogGroup]:
    """Return a group for a Slurm job, or one for each task of an array."""
    jobs = slurm.find_jobs(job_id)
    if paths and len(jobs) > 1:
        raise LogdoctorError(f"job {job_id} is an array; with a PATH, name one task: {jobs[0].id}")
    return [_slurm_group(job, paths) for job in jobs]


def _slurm_group(job: slurm.SlurmJob, paths: Sequence[str]) -> LogGroup:
    given: list[str] = []
    for path in paths:
        logs = find_logs([path])
        is_folder = logs != [path]
        given += slurm_files.without_other_jobs(job, logs) if is_folder else logs
    resolved = {Path(log).resolve() for log in given}
    outputs = [log for log in slurm_files.output_files(job) if Path(log).resolve() not in resolved]
    notes = [f"Job {job.id} is {job.state}."]
    if not outputs and not given:
        notes.append("None of its output was found. Add the files or their folder as PATH.")
    state = replace(scan_bytes(job.epilogue.encode(), slurm.SOURCE), notes=notes)
    return LogGroup([*outputs, *given], is_one_job=True, scheduler_state=state)
