"""Find a job's processes, which of a GPU's processes are among them, and their environment."""

from __future__ import annotations

import contextlib
import functools
import os
import shutil
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any, Literal

import psutil

from logdoctor.environment.model import Gpu, Process
from logdoctor.environment.packages import package_facts, variable_facts
from logdoctor.errors import LogdoctorError
from logdoctor.live.process_tree import with_descendants
from logdoctor.probe.injection import is_python, takes_probe, without_probe

Owner = Literal["job", "other", "unknown"]

SEARCH_INTERVAL_S = 0.25
SEARCH_DURATION_S = 60.0  # after that, only processes that appear on a GPU are inspected
PACKAGES_TIMEOUT_S = 2.0
MAX_CACHED_PIDS = 4096
CLOCK_ERROR_S = 1.0  # a process's start time is computed from the boot time, in whole seconds
CUDA_DRIVER = b"/libcuda.so"
HOST_PID_NAMESPACE = 0xEFFFFFFC  # its inode number, which is fixed in Linux
# How a traceback names a program that has no file.
PSEUDO_FILE_NAMES = {"-c": "<string>", "-": "<stdin>"}


class Job:
    """The processes in `roots` and their descendants, with the variables and packages they use.

    `env` is the environment that the job was started with, or None if that is unknown.
    """

    def __init__(
        self, started: float, env: Mapping[str, str] | None, command: Sequence[str] = ()
    ) -> None:
        self.roots: set[int] = set()
        self.tenants_before_launch: set[int] = set()
        self.started = started
        self._variables = variable_facts(env) if env is not None else {}
        self._packages: dict[str, Any] = {}
        self._packages_thread: threading.Thread | None = None
        self._listed_interpreter: tuple[str, str | None] | None = None
        self._has_seen_gpu_user = False
        self._next_search = 0.0
        self._owner = functools.lru_cache(MAX_CACHED_PIDS)(self._find_owner)
        self._identity = functools.lru_cache(MAX_CACHED_PIDS)(_user_and_start)
        self._has_local_pids = _is_in_host_namespace()  # NVML gives the host's PIDs
        if env is not None and command and is_python(command[0]):
            self._start_listing(command[0], Path(), env)  # it may end before a search finds it

    @property
    def env(self) -> Mapping[str, str]:
        """The variables that are known so far. Unlike `facts`, this never waits."""
        return dict(self._variables.get("env", {}))

    def with_owners(self, gpus: Iterable[Gpu]) -> tuple[Gpu, ...]:
        """Return the GPUs with each process marked as the job's, another's or unknown."""
        gpus = tuple(gpus)
        owners = {process.pid: self.owner(process.pid) for gpu in gpus for process in gpu.processes}
        self._has_local_pids = self._has_local_pids or "job" in owners.values()

        def with_owner(process: Process) -> Process:
            update: dict[str, object] = {"owner": owners[process.pid]}
            if update["owner"] == "other":
                update |= self._identity(process.pid, self._has_local_pids)
            return process.model_copy(update=update)

        return tuple(
            gpu.model_copy(update={"processes": tuple(map(with_owner, gpu.processes))})
            for gpu in gpus
        )

    def owner(self, pid: int) -> Owner:
        if pid in self.tenants_before_launch:
            return "other"
        return self._owner(pid, frozenset(self.roots))

    def processes(self) -> list[psutil.Process]:
        return [process for pid in sorted(self.roots) for process in with_descendants(pid)]

    def has_loaded_cuda(self) -> bool:
        return self.has_loaded(CUDA_DRIVER)

    def has_loaded(self, library: bytes) -> bool:
        """Return True if a process has loaded a library whose path contains `library`."""
        return any(_has_loaded(process.pid, library) for process in self.processes())

    def find_interpreter(self) -> None:
        """Inspect the interpreter behind a wrapper script, which may set variables of its own."""
        now = time.time()
        is_due = self._next_search <= now <= self.started + SEARCH_DURATION_S
        if self._has_seen_gpu_user or not is_due:
            return
        self._next_search = now + SEARCH_INTERVAL_S
        for pid in sorted(self.roots):
            tree = with_descendants(pid)
            for process in reversed(tree):
                if _interpreter_name(process) and self._inspect(process):
                    return
            if tree and not self._variables:
                self._inspect(tree[0])

    def facts(self) -> dict[str, Any]:
        """Return the job's variables and packages, as fields of `Machine`."""
        if self._packages_thread:
            self._packages_thread.join(PACKAGES_TIMEOUT_S)
        return self._variables | self._packages

    def _find_owner(self, pid: int, roots: frozenset[int]) -> Owner:
        try:
            process = psutil.Process(pid)
            ancestry = [pid, *(parent.pid for parent in process.parents())]
            is_older = process.create_time() < self.started - 2
        except psutil.Error:
            return "unknown"  # a container sees the host's PIDs, the job's own among them
        if not roots.isdisjoint(ancestry):
            if not self._has_seen_gpu_user:
                self._has_seen_gpu_user = self._inspect(process)
            return "job"
        is_orphan = len(ancestry) <= 2  # may be a daemon that the job started
        return "other" if is_older or (roots and not is_orphan) else "unknown"

    def _inspect(self, process: psutil.Process) -> bool:
        """Take the job's variables and packages from this process. Return True on success."""
        try:
            env, name, folder = process.environ(), _interpreter_name(process), process.cwd()
        except psutil.Error:
            return False
        if not env:  # it has ended
            return False
        env = without_probe(env)
        self._variables = variable_facts(env)
        if name:
            self._start_listing(name, Path(folder), env)
        return True

    def _start_listing(self, name: str, folder: Path, env: Mapping[str, str]) -> None:
        """List the interpreter's packages in a thread, unless that has already been done."""
        found = str(folder / name) if "/" in name else shutil.which(name, path=env.get("PATH"))
        python = found and str(Path(found).absolute())
        if python and (python, env.get("LD_LIBRARY_PATH")) != self._listed_interpreter:
            self._listed_interpreter = (python, env.get("LD_LIBRARY_PATH"))
            thread = threading.Thread(target=self._list_packages, args=(python, env), daemon=True)
            thread.start()
            self._packages_thread = thread  # only now may another thread wait for it

    def _list_packages(self, python: str, env: Mapping[str, str]) -> None:
        with contextlib.suppress(LogdoctorError, OSError):
            self._packages = package_facts(python, env)


class OrphanFinder:
    """Finds a job's processes that have left its tree because their parent has ended.

    They are recognised by sharing the job's process group, stdout or stderr.
    """

    def __init__(self, job: Job) -> None:
        self._job = job
        self._seen: dict[int, int] = {}  # the parent that each PID had when it was last checked
        self._found: list[psutil.Process] = []

    def find(self) -> list[psutil.Process]:
        """Return the orphans and their descendants."""
        parents = {p.pid: p.info["ppid"] for p in psutil.process_iter(["ppid"])}
        traits = {trait for pid in self._job.roots for trait in _group_and_outputs(pid)}
        for pid, parent in parents.items() - self._seen.items():
            with contextlib.suppress(psutil.Error, OSError):
                if traits & _group_and_outputs(pid):
                    process = psutil.Process(pid)
                    if self._is_orphan(process, parent):
                        self._found.append(process)
        self._seen = parents
        self._found = [process for process in self._found if process.is_running()]
        return [process for orphan in self._found for process in with_descendants(orphan)]

    def _is_orphan(self, process: psutil.Process, parent: int) -> bool:
        if process.create_time() < self._job.started - CLOCK_ERROR_S:
            return False
        ours = {os.getpid(), os.getppid()}
        if process.pid in ours or parent in ours:
            return False
        return parent == 1 or all(os.getsid(parent) != os.getsid(pid) for pid in self._job.roots)


def python_programs(command: Sequence[str]) -> tuple[str, ...] | None:
    """Return the stems that the main file may have in a traceback, or None if it is not Python."""
    path = os.environ.get("PATH", os.defpath)
    if not (command and (is_python(command[0]) or takes_probe(command, path))):
        return None
    names = {"__main__"}
    for word in command:
        names |= {PSEUDO_FILE_NAMES.get(word, PurePath(word).stem), word.rpartition(".")[2]}
    return tuple(names)


def _has_loaded(pid: int, library: bytes) -> bool:
    with contextlib.suppress(OSError):
        return library in Path(f"/proc/{pid}/maps").read_bytes()
    return False


def _is_in_host_namespace() -> bool:
    with contextlib.suppress(OSError):
        return Path("/proc/self/ns/pid").stat().st_ino == HOST_PID_NAMESPACE
    return False


def _user_and_start(pid: int, is_local_pid: bool) -> dict[str, object]:
    """Return nothing in a container, where a PID from NVML may name an unrelated process."""
    with contextlib.suppress(psutil.Error):
        if is_local_pid or _has_loaded(pid, CUDA_DRIVER):
            process = psutil.Process(pid)
            return {"user": process.username(), "started": process.create_time()}
    return {}


def _interpreter_name(process: psutil.Process) -> str | None:
    """Return the Python command as typed. Resolving a link would lose its virtual environment."""
    with contextlib.suppress(psutil.Error, IndexError):
        name = process.cmdline()[0]
        if is_python(name):
            return name
    return None


def _group_and_outputs(pid: int) -> set[object]:
    traits: set[object] = set()
    with contextlib.suppress(OSError, AttributeError):  # Windows has no groups
        traits.add(os.getpgid(pid))
        traits.update(str(Path(f"/proc/{pid}/fd/{stream}").readlink()) for stream in (1, 2))
    return traits - {os.devnull}
