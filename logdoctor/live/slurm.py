"""What Slurm knows of a job: its state, and where its output went.

Which files are one Slurm job's, in folders that other jobs write to as well.
"""

from __future__ import annotations

import contextlib
import glob
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from logdoctor.errors import LogdoctorError

SOURCE = "slurm"  # of the state, in a report
PATIENCE = 30.0  # three times Slurm's own default for a message
PATIENCE_AT_END = 1.0  # half of the time in which a job's report is due
JOB_ID = re.compile(r"\d+([_+]\d+)?")
WORD_FIELD = re.compile(r"(?<!\S)(\w+)=(\S*)")
LINE_FIELD = re.compile(r"\b(JobName|WorkDir|StdOut|StdErr)=(.*)")  # these may hold spaces
# The name is last because it may hold the separator. Slurm keeps the two paths from 24.05 on.
ACCOUNTED = ("JobID", "JobIDRaw", "State", "ExitCode", "User", "WorkDir", "JobName")
ACCOUNTED_PATHS = ("StdOut", "StdErr")
ACCOUNTED_PLACE = ("JobIDRaw", "Start", "End", "NodeList")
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
        """Its state as `seff` prints it, which the grammars know."""
        status, _, signal = self.exit_code.partition(":")
        if signal.isdecimal() and int(signal) and status == "0":
            status = str(128 + int(signal))
        return f"State: {self.state}" + f" (exit code {status})" * (self.state == "FAILED") + "\n"


def find_jobs(job_id: str) -> list[SlurmJob]:
    """One, or the tasks of an array. The controller forgets a job minutes after its end."""
    if not JOB_ID.fullmatch(job_id):
        raise LogdoctorError(f"--slurm takes a job id such as 123 or 123_4, not {job_id!r}")
    records = _ask("scontrol", "show", "job", job_id, patience=PATIENCE)
    if records is None:
        raise LogdoctorError("--slurm needs Slurm's commands on PATH, and an answer from them")
    jobs = [_from_controller(each) for each in re.split(r"(?m)^(?=JobId=)", records)[1:]]
    if jobs := _named_by(job_id, jobs) or _named_by(job_id, _from_accounts(job_id)):
        return sorted(jobs, key=lambda job: list(map(int, re.findall(r"\d+", job.id))))
    raise LogdoctorError(f"neither scontrol nor sacct knows job {job_id}; name its log instead")


def _named_by(job_id: str, jobs: list[SlurmJob]) -> list[SlurmJob]:
    """Asked for one task, Slurm may list its whole array, or the waiting tasks as one job."""
    return [job for job in jobs if job.id == job_id and "_" in job_id] or jobs


def why_stopped(env: Mapping[str, str]) -> str | None:
    """An epilogue for a task that got SIGTERM. Slurm's own message goes past the task's stderr."""
    job_id, step_id = env.get("SLURM_JOB_ID", ""), env.get("SLURM_STEP_ID", "")
    if not job_id.isdecimal():
        return None
    job = _fields(_ask("scontrol", "show", "job", job_id, patience=PATIENCE_AT_END) or "")
    state = job.get("JobState")
    if state == "TIMEOUT" or job.get("Reason") == "TimeLimit":
        return "State: TIMEOUT\n"
    if state == "PREEMPTED" or job.get("PreemptTime", "")[:1].isdecimal():
        return "State: PREEMPTED\n"
    if state == "CANCELLED" or (state == "COMPLETING" and job.get("Reason") == "None"):
        return "State: CANCELLED\n"
    if state == "RUNNING" and step_id.isdecimal():  # `srun --time` limits a step
        step = _ask("scontrol", "show", "step", f"{job_id}.{step_id}", patience=PATIENCE_AT_END)
        return "State: TIMEOUT\n" if _fields(step or "").get("State") == "TIMEOUT" else None
    return None


def _ask(*command: str, patience: float) -> str | None:
    """None if the command is missing or does not answer, and empty if it refuses."""
    try:
        done = subprocess.run(
            command,
            env=os.environ | {"SLURM_TIME_FORMAT": "standard"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="surrogateescape",
            timeout=patience,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return "" if done.returncode else done.stdout


def _fields(record: str) -> dict[str, str]:
    return dict([*WORD_FIELD.findall(LINE_FIELD.sub("", record)), *LINE_FIELD.findall(record)])


def _from_controller(record: str) -> SlurmJob:
    fields = _fields(record)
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
        start=None if restarts else _time(fields.get("StartTime", "")),
        end=_time(fields.get("EndTime", "")),
        restarts=restarts,
    )


def _from_accounts(job_id: str) -> list[SlurmJob]:
    rows = _accounts(job_id, (*ACCOUNTED_PATHS, *ACCOUNTED)) or _accounts(job_id, ACCOUNTED)
    places = {row["JobIDRaw"]: row for row in _accounts(job_id, ACCOUNTED_PLACE)} if rows else {}
    return [_placed(_from_row(row), places.get(row["JobIDRaw"], {})) for row in rows]


def _accounts(job_id: str, columns: tuple[str, ...]) -> list[dict[str, str]]:
    options = ("--allocations", "--noheader", "--parsable2", f"--format={','.join(columns)}")
    table = _ask("sacct", f"--jobs={job_id}", *options, patience=PATIENCE) or ""
    rows = (line.split("|", len(columns) - 1) for line in table.splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows if len(row) == len(columns)]


def _placed(job: SlurmJob, fields: Mapping[str, str]) -> SlurmJob:
    start, end = (_time(fields.get(name, "")) for name in ("Start", "End"))
    return replace(job, host=_first_host(fields.get("NodeList", "")), start=start, end=end)


def _first_host(hosts: str) -> str:
    found = FIRST_HOST.match(hosts)
    return "".join(found.groups("")) if found else ""


def _time(text: str) -> float | None:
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
    return tuple(filter(None, map(fields.get, ACCOUNTED_PATHS)))


PLACEHOLDER = re.compile(r"%(\d*)(.)")
MAX_PADDING = 10
NO_ARRAY_TASK = "4294967294"
STEP = r"(?:\d+|batch|extern|interactive)"
HOST = r"[A-Za-z][\w.-]*"
LOG_SUFFIXES = (".out", ".err", ".log")
CLOCK_SKEW_S = 300  # a file server's clock, and an epilogue that is appended after the end
# Directly before a number, these make it an array task, a step, or part of a word such as seed42.
NOT_AN_ID = re.compile(r"(?:(?<![A-Za-z\d])\d+[_.+]|[A-Za-z])$")
ID_PREFIX = re.compile(r"(?i:job|jobid|slurm|(?<![a-z])j|\.[oe])$")
SEPARATE_NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?![A-Za-z\d])")


def output_files(job: SlurmJob) -> list[str]:
    if not job.outputs:
        return _files_named_after(job)
    return list(dict.fromkeys(path for output in job.outputs for path in _files_for(job, output)))


def without_other_jobs(job: SlurmJob, paths: Sequence[str]) -> list[str]:
    """Of the files in a folder, leave out those that their name or time gives to another job."""
    own = [path for path in paths if _has_id(job, path)]
    forms = {_without_digits(path) for path in own}
    return [
        path
        for path in paths
        if path in own or (_without_digits(path) not in forms and _may_be_from(job, path))
    ]


def _files_for(job: SlurmJob, output: str) -> list[str]:
    """`output` is an `--output` or `--error` pattern."""
    path = str(Path(job.folder.replace("%", "%%"), output))
    if "\\" in output:  # it turns the placeholders off
        path = str(Path(job.folder, output.replace("\\", ""))).replace("%", "%%")
    # An unknown part counts as a digit, so that an id right beside it does not count.
    filled = PLACEHOLDER.sub(lambda found: _value(job, found) or "0", path)
    is_unique = _has_id(job, filled) or any(found[2] == "J" for found in PLACEHOLDER.finditer(path))
    wildcards, pattern, done = "", "", 0
    for found in PLACEHOLDER.finditer(path):
        text, done = path[done : found.start()], found.end()
        value = _value(job, found)
        wildcards += glob.escape(text) + ("*" if value is None else glob.escape(value))
        pattern += re.escape(text)
        pattern += _choices(job, found, is_unique) if value is None else re.escape(value)
    wildcards, pattern = wildcards + glob.escape(path[done:]), pattern + re.escape(path[done:])
    paths = [path for path in _glob(wildcards) if re.fullmatch(pattern, path)]
    return paths if is_unique else [path for path in paths if _may_be_from(job, path)]


def _value(job: SlurmJob, placeholder: re.Match[str]) -> str | None:
    """None for one that can stand for several values."""
    array, _, task = job.id.partition("_")
    task = task or NO_ARRAY_TASK
    numbers = {"j": job.raw_id, "A": array.partition("+")[0], "a": task, "b": task[-1]}
    if number := numbers.get(placeholder[2]):
        return number.zfill(_width(placeholder))
    if placeholder[2] in "JNnrSst":
        return None
    return {"x": job.name, "u": job.user, "%": "%"}.get(placeholder[2], placeholder[0])


def _choices(job: SlurmJob, placeholder: re.Match[str], is_unique: bool) -> str:
    """A pattern. Any host will do only where the rest of the name identifies the job."""
    host = HOST if is_unique else re.escape(job.host) if job.host else "(?!)"
    return {
        "J": rf"{job.raw_id.zfill(_width(placeholder))}(?:\.{STEP})?",
        "N": host,
        "S": r"\w+" if is_unique else "(?!)",
        "s": STEP,
    }.get(placeholder[2], r"\d+")


def _width(placeholder: re.Match[str]) -> int:
    return min(int(placeholder[1] or 0), MAX_PADDING)


def _has_id(job: SlurmJob, path: str) -> bool:
    array, _, task = job.id.partition("_")
    as_task = rf"|{re.escape(array)}\D{{1,8}}0*{re.escape(task)}" if task else ""
    return bool(re.search(rf"(?<!\d)0*(?:{job.raw_id}(?!_\d){as_task})(?!\d)", path))


def _files_named_after(job: SlurmJob) -> list[str]:
    """Those in its folder, or one below, for when Slurm has no record of the paths."""
    number = re.split(r"[_+]", job.id)[0]
    patterns = [f"{depth}*{each}*" for depth in ("", "*/") for each in (number, job.raw_id)]
    found = (path for each in patterns for path in _glob(f"{glob.escape(job.folder)}/{each}"))
    return [
        path
        for path in dict.fromkeys(found)
        if path.endswith(LOG_SUFFIXES) and _is_named_after(job, Path(path).name)
        if _may_be_from(job, path)
    ]


def _is_named_after(job: SlurmJob, name: str) -> bool:
    """Whether the id stands alone in it, and no other number there could be a job's id."""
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
    """A file that was last written before the job or after it is another job's."""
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
