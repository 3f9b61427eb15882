"""Work out where a watched job runs, from its command and from the session that started it."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath

import psutil

from logdoctor.live.log_writers import FILTER_PROGRAMS, REMOTE_PROGRAMS
from logdoctor.live.processes import Job, python_programs
from logdoctor.probe.injection import is_python
from logdoctor.report import Place, PlaceKind

COMMAND = "the command"
SESSION = "the session"
SEARCH_INTERVAL_S = 1.0
SEARCH_TIMEOUT_S = 300.0  # a script has started its container by then
# The `--shell` for each shell's process name.
SHELL_SYNTAX = {
    **dict.fromkeys(("sh", "bash", "dash", "zsh", "ksh"), "sh"),
    **dict.fromkeys(("csh", "tcsh", "bsd-csh"), "csh"),
    "fish": "fish",
    "pwsh": "powershell",
}
DOCKER_SUBCOMMANDS: Mapping[str, PlaceKind] = {
    **dict.fromkeys(("run", "exec", "logs", "start", "attach"), "container"),
    **dict.fromkeys(("build", "buildx"), "image-build"),
    "compose": "compose",
}
# For each program that starts a container, the place that each of its subcommands means.
SUBCOMMANDS: Mapping[str, Mapping[str, PlaceKind]] = {
    **dict.fromkeys(("docker", "podman", "nerdctl"), DOCKER_SUBCOMMANDS),
    "apptainer": {"run": "apptainer", "exec": "apptainer"},
    "singularity": {"run": "apptainer", "exec": "apptainer"},
    "kubectl": {"logs": "kubernetes", "run": "kubernetes"},
    "oc": {"logs": "kubernetes", "run": "kubernetes"},
    "docker-compose": {"up": "compose", "run": "compose", "logs": "compose"},
}
GPU_OPTION = re.compile(r"--gpus|--nv$|--rocm$|--runtime=nvidia|nvidia\.com/gpu|/dev/kfd")
RUNS_LOGDOCTOR = re.compile(rb"\blogdoctor[ \0]run\b")
HOSTED_NOTEBOOKS = {"KAGGLE_KERNEL_RUN_TYPE": "Kaggle", "COLAB_RELEASE_TAG": "Colab"}
CONTAINER_MARKERS = {"/run/.containerenv": "podman", "/.dockerenv": "docker"}


class PlaceFinder:
    """Finds the place of a job that `run` started, or that writes into logdoctor's pipe."""

    def __init__(
        self, command: Sequence[str], writers: Sequence[tuple[int, str]], job: Job
    ) -> None:
        self._job = job
        commands = [command, *(_command_of(pid) for pid, _ in writers)]
        self._container = next(filter(None, map(place_of_command, commands)), None)
        programs = {PurePath(word).name for word in command[:1]} | {name for _, name in writers}
        is_started_here = programs.isdisjoint(REMOTE_PROGRAMS - {"srun"})
        has_job = not programs <= FILTER_PROGRAMS
        self._session = place_of_session(os.environ) if is_started_here and has_job else None
        is_script = bool(command) and python_programs(command) is None
        self._next_search = time.monotonic()
        self._deadline = self._next_search + (SEARCH_TIMEOUT_S if is_script else 0)

    @property
    def place(self) -> Place | None:
        return self._container or self._session

    def update(self) -> None:
        """Look for a container that the job's script has started with a GPU."""
        now = time.monotonic()
        if self._container or not self._next_search <= now < self._deadline:
            return
        self._next_search = now + SEARCH_INTERVAL_S
        for process in self._job.processes():
            command = _command_of(process.pid)
            # A detached container's output is not in the log, so it is not the job.
            is_attached = {"-d", "--detach"}.isdisjoint(command)
            if is_attached and any(map(GPU_OPTION.search, command)):
                self._container = self._container or place_of_command(command)


def place_of_command(command: Sequence[str]) -> Place | None:
    """Return the container that a command starts, even through `sudo`, `srun` or `ssh`."""
    for index, word in enumerate(command):
        program = PurePath(word).name
        if is_python(program):  # the rest are its arguments
            break
        subcommands = SUBCOMMANDS.get(program, {})
        for argument in command[index + 1 :]:
            if argument in subcommands:
                return Place(kind=subcommands[argument], name=program, source=COMMAND)
    return None


def place_of_session(env: Mapping[str, str]) -> Place | None:
    """Return the place from which this process was started."""
    if "JPY_PARENT_PID" in env:  # Jupyter sets it for kernels, but not for its terminals
        return Place(kind="notebook-command", name=hosted_notebook(env), source=SESSION)
    if _is_container_command():
        if "KUBERNETES_SERVICE_HOST" in env:
            return Place(kind="kubernetes", source=SESSION)
        for path, engine in CONTAINER_MARKERS.items():
            if Path(path).exists():
                return Place(kind="container", name=engine, source=SESSION)
    shell = _nearest_shell()
    if env.get("ENVIRONMENT") == "BATCH" or env.get("PBS_ENVIRONMENT") == "PBS_BATCH":
        return Place(kind="batch", name=shell, source=SESSION)
    return Place(kind="shell", name=shell, source=SESSION) if shell else None


def hosted_notebook(env: Mapping[str, str]) -> str | None:
    return next((name for variable, name in HOSTED_NOTEBOOKS.items() if variable in env), None)


def _is_container_command() -> bool:
    """Return True if the first process runs logdoctor, so that there is no shell to paste into."""
    with contextlib.suppress(OSError):
        return bool(RUNS_LOGDOCTOR.search(Path("/proc/1/cmdline").read_bytes()))
    return False


def _nearest_shell() -> str | None:
    with contextlib.suppress(psutil.Error):
        for parent in psutil.Process().parents():
            if syntax := SHELL_SYNTAX.get(parent.name()):
                return syntax
    return None


def _command_of(pid: int) -> list[str]:
    with contextlib.suppress(psutil.Error):
        return psutil.Process(pid).cmdline()
    return []
