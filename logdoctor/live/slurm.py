"""Ask Slurm's `scontrol` and `sacct` for a job's state and its output patterns."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from logdoctor.errors import LogdoctorError

SOURCE = "slurm"  # the name of the job's state among a report's sources
TIMEOUT_S = 30.0  # three times Slurm's own default for a message
SHORT_TIMEOUT_S = 1.0  # half of the time that a live job's report may take
JOB_ID = re.compile(r"\d+([_+]\d+)?")
WORD_FIELD = re.compile(r"(?<!\S)(\w+)=(\S*)")
LINE_FIELD = re.compile(r"\b(JobName|WorkDir|StdOut|StdErr)=(.*)")  # these may hold spaces
# sacct's columns. The name is last because it may hold the separator.
SACCT_COLUMNS = ("JobID", "JobIDRaw", "State", "ExitCode", "User", "WorkDir", "JobName")
SACCT_PATH_COLUMNS = ("StdOut", "StdErr")  # since Slurm 24.05
SACCT_PLACEMENT_COLUMNS = ("JobIDRaw", "Start", "End", "NodeList")
FIRST_HOST = re.compile(r"([^,\[]*)(?:\[(\d+))?")  # of a list such as gpu[03-05],login1


@dataclass(frozen=True)
class SlurmJob:
    id: str  # as a user names it: 123, or 123_4 in an array
    raw_id: str
    state: str
    exit_code: str  # status:signal
    user: str
    folder: str
    name: str
    outputs: tuple[str, ...]  # each may hold sbatch's placeholders
    host: str = ""  # of the batch script
    start: float | None = None  # Unix time
    end: float | None = None
    restarts: int = 0

    @property
    def epilogue(self) -> str:
        """The state as `seff` prints it, which the grammars can parse."""
        status, _, signal = self.exit_code.partition(":")
        if signal.isdecimal() and int(signal) and status == "0":
            status = str(128 + int(signal))
        if self.state == "FAILED":
            return f"State: FAILED (exit code {status})\n"
        return f"State: {self.state}\n"


def find_jobs(job_id: str) -> list[SlurmJob]:
    """Return the job, or the tasks of an array. Only sacct knows a job that ended a while ago."""
    if not JOB_ID.fullmatch(job_id):
        raise LogdoctorError(f"--slurm takes a job id such as 123 or 123_4, not {job_id!r}")
    records = _run("scontrol", "show", "job", job_id, timeout=TIMEOUT_S)
    if records is None:
        raise LogdoctorError("--slurm needs Slurm's commands on PATH, and an answer from them")
    jobs = [_from_scontrol(record) for record in re.split(r"(?m)^(?=JobId=)", records)[1:]]
    if jobs := _select_task(job_id, jobs) or _select_task(job_id, _from_sacct(job_id)):
        return sorted(jobs, key=lambda job: list(map(int, re.findall(r"\d+", job.id))))
    raise LogdoctorError(f"neither scontrol nor sacct knows job {job_id}; name its log instead")


def why_stopped(env: Mapping[str, str]) -> str | None:
    """Return an epilogue for a task that got SIGTERM. Slurm's own message bypasses its stderr."""
    job_id, step_id = env.get("SLURM_JOB_ID", ""), env.get("SLURM_STEP_ID", "")
    if not job_id.isdecimal():
        return None
    job = _parse_record(_run("scontrol", "show", "job", job_id, timeout=SHORT_TIMEOUT_S) or "")
    state = job.get("JobState")
    if state == "TIMEOUT" or job.get("Reason") == "TimeLimit":
        return "State: TIMEOUT\n"
    if state == "PREEMPTED" or job.get("PreemptTime", "")[:1].isdecimal():
        return "State: PREEMPTED\n"
    if state == "CANCELLED" or (state == "COMPLETING" and job.get("Reason") == "None"):
        return "State: CANCELLED\n"
    if state == "RUNNING" and step_id.isdecimal():  # `srun --time` limits a step
        step = _run("scontrol", "show", "step", f"{job_id}.{step_id}", timeout=SHORT_TIMEOUT_S)
        return "State: TIMEOUT\n" if _parse_record(step or "").get("State") == "TIMEOUT" else None
    return None


def _select_task(job_id: str, jobs: list[SlurmJob]) -> list[SlurmJob]:
    """Pick out the task. Slurm may list its whole array, or all waiting tasks as one job."""
    return [job for job in jobs if job.id == job_id and "_" in job_id] or jobs


def _run(*command: str, timeout: float) -> str | None:
    """Return the output: None if the command is missing or times out, and empty if it fails."""
    try:
        done = subprocess.run(
            command,
            env=os.environ | {"SLURM_TIME_FORMAT": "standard"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="surrogateescape",
            timeout=timeout,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return "" if done.returncode else done.stdout


def _parse_record(record: str) -> dict[str, str]:
    return dict([*WORD_FIELD.findall(LINE_FIELD.sub("", record)), *LINE_FIELD.findall(record)])


def _from_scontrol(record: str) -> SlurmJob:
    fields = _parse_record(record)
    is_in_array = "ArrayTaskId" in fields
    restarts = int(fields.get("Restarts", 0))
    return SlurmJob(
        id=f"{fields['ArrayJobId']}_{fields['ArrayTaskId']}" if is_in_array else fields["JobId"],
        raw_id=fields["JobId"],
        state=fields.get("JobState", "UNKNOWN"),
        exit_code=fields.get("ExitCode", "0:0"),
        user=fields.get("UserId", "").partition("(")[0],
        folder=fields.get("WorkDir", ""),
        name=fields.get("JobName", ""),
        outputs=_outputs(fields),
        host=fields.get("BatchHost") or _first_host(fields.get("NodeList", "")),
        start=None if restarts else _parse_time(fields.get("StartTime", "")),
        end=_parse_time(fields.get("EndTime", "")),
        restarts=restarts,
    )


def _from_sacct(job_id: str) -> list[SlurmJob]:
    rows = _sacct_rows(job_id, (*SACCT_PATH_COLUMNS, *SACCT_COLUMNS)) or _sacct_rows(
        job_id, SACCT_COLUMNS
    )
    places = (
        {row["JobIDRaw"]: row for row in _sacct_rows(job_id, SACCT_PLACEMENT_COLUMNS)}
        if rows
        else {}
    )
    return [_with_placement(_from_row(row), places.get(row["JobIDRaw"], {})) for row in rows]


def _sacct_rows(job_id: str, columns: tuple[str, ...]) -> list[dict[str, str]]:
    options = ("--allocations", "--noheader", "--parsable2", f"--format={','.join(columns)}")
    table = _run("sacct", f"--jobs={job_id}", *options, timeout=TIMEOUT_S) or ""
    rows = (line.split("|", len(columns) - 1) for line in table.splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows if len(row) == len(columns)]


def _with_placement(job: SlurmJob, fields: Mapping[str, str]) -> SlurmJob:
    start, end = (_parse_time(fields.get(name, "")) for name in ("Start", "End"))
    return replace(job, host=_first_host(fields.get("NodeList", "")), start=start, end=end)


def _first_host(hosts: str) -> str:
    found = FIRST_HOST.match(hosts)
    return "".join(found.groups("")) if found else ""


def _parse_time(text: str) -> float | None:
    try:
        return datetime.strptime(text, "%Y-%m-%dT%H:%M:%S").timestamp()
    except ValueError:  # Unknown, or None
        return None


def _from_row(fields: Mapping[str, str]) -> SlurmJob:
    return SlurmJob(
        id=fields["JobID"],
        raw_id=fields["JobIDRaw"],
        state=fields["State"].partition(" ")[0],  # as in "CANCELLED by 1000"
        exit_code=fields["ExitCode"],
        user=fields["User"],
        folder=fields["WorkDir"],
        name=fields["JobName"],
        outputs=_outputs(fields),
    )


def _outputs(fields: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(filter(None, map(fields.get, SACCT_PATH_COLUMNS)))
