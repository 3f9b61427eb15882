"""The job's processes: which GPU users are among them, and what they were started with.

Finding a job's processes that have left its tree because their parent has ended.

Which Python programs a command runs.
"""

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
from logdoctor.probe.injection import is_python, takes_probe, without_probe

Owner = Literal["job", "other", "unknown"]

SEARCH_EVERY = 0.25
SEARCH_FOR = 60.0  # later, only processes that show up on a GPU are looked at
PACKAGES_WAIT = 2.0
MOST_REMEMBERED = 4096
CUDA_DRIVER = b"/libcuda.so"
HOST_PID_NAMESPACE = 0xEFFFFFFC  # its inode number, which Linux fixes


class Job:
    def __init__(
        self, started: float, env: Mapping[str, str] | None, command: Sequence[str] = ()
    ) -> None:
        self.roots: set[int] = set()
        self.tenants_before_launch: set[int] = set()
        self.started = started
        self._variables = variable_facts(env) if env is not None else {}
        self._packages: dict[str, Any] = {}
        self._probe: threading.Thread | None = None
        self._probed: tuple[str, str | None] | None = None
        self._has_seen_gpu_user = False
        self._next_search = 0.0
        self._owner = functools.lru_cache(MOST_REMEMBERED)(self._find_owner)
        self._identity = functools.lru_cache(MOST_REMEMBERED)(_user_and_start)
        self._has_local_pids = _is_in_host_namespace()  # NVML gives the host's PIDs
        if env is not None and command and is_python(command[0]):
            self._look_at(command[0], Path(), env)  # it may end before it can be looked for

    @property
    def env(self) -> Mapping[str, str]:
        """The variables that are known so far. Unlike `facts`, it never waits."""
        return dict(self._variables.get("env", {}))

    def with_owners(self, gpus: Iterable[Gpu]) -> tuple[Gpu, ...]:
        gpus = tuple(gpus)
        owners = {process.pid: self.owner(process.pid) for gpu in gpus for process in gpu.processes}
        self._has_local_pids = self._has_local_pids or "job" in owners.values()

        def owned(process: Process) -> Process:
            update: dict[str, object] = {"owner": owners[process.pid]}
            if update["owner"] == "other":
                update |= self._identity(process.pid, self._has_local_pids)
            return process.model_copy(update=update)

        return tuple(
            gpu.model_copy(update={"processes": tuple(map(owned, gpu.processes))}) for gpu in gpus
        )

    def owner(self, pid: int) -> Owner:
        if pid in self.tenants_before_launch:
            return "other"
        return self._owner(pid, frozenset(self.roots))

    def _find_owner(self, pid: int, roots: frozenset[int]) -> Owner:
        try:
            process = psutil.Process(pid)
            line = [pid, *(parent.pid for parent in process.parents())]
            is_older = process.create_time() < self.started - 2
        except psutil.Error:
            return "unknown"  # a container sees the host's PIDs, the job's own among them
        if not roots.isdisjoint(line):
            if not self._has_seen_gpu_user:
                self._has_seen_gpu_user = self._learn_from(process)
            return "job"
        is_orphan = len(line) <= 2  # a daemon that the job started has no parent to show it
        return "other" if is_older or (roots and not is_orphan) else "unknown"

    def processes(self) -> list[psutil.Process]:
        found = []
        for pid in sorted(self.roots):
            with contextlib.suppress(psutil.Error):
                found += [root := psutil.Process(pid), *root.children(recursive=True)]
        return found

    def has_loaded_cuda(self) -> bool:
        return self.has_loaded(CUDA_DRIVER)

    def has_loaded(self, library: bytes) -> bool:
        """`library` is a part of its path."""
        return any(_has_loaded(process.pid, library) for process in self.processes())

    def search(self) -> None:
        """Finds the interpreter behind a wrapper script, which may set variables of its own."""
        now = time.time()
        if self._has_seen_gpu_user or now < self._next_search or now > self.started + SEARCH_FOR:
            return
        self._next_search = now + SEARCH_EVERY
        for pid in sorted(self.roots):
            with contextlib.suppress(psutil.Error):
                root = psutil.Process(pid)
                for process in reversed([root, *root.children(recursive=True)]):
                    if _interpreter_name(process) and self._learn_from(process):
                        return
                if not self._variables:
                    self._learn_from(root)

    def _learn_from(self, process: psutil.Process) -> bool:
        try:
            env, name, folder = process.environ(), _interpreter_name(process), process.cwd()
        except psutil.Error:
            return False
        if not env:  # it has ended
            return False
        env = without_probe(env)
        self._variables = variable_facts(env)
        if name:
            self._look_at(name, Path(folder), env)
        return True

    def _look_at(self, name: str, folder: Path, env: Mapping[str, str]) -> None:
        found = str(folder / name) if "/" in name else shutil.which(name, path=env.get("PATH"))
        python = found and str(Path(found).absolute())
        if python and (python, env.get("LD_LIBRARY_PATH")) != self._probed:
            self._probed = (python, env.get("LD_LIBRARY_PATH"))
            probe = threading.Thread(target=self._list_packages, args=(python, env), daemon=True)
            probe.start()
            self._probe = probe  # only now may another thread wait for it

    def _list_packages(self, python: str, env: Mapping[str, str]) -> None:
        with contextlib.suppress(LogdoctorError, OSError):
            self._packages = package_facts(python, env)

    def facts(self) -> dict[str, Any]:
        """Fields of `Machine`."""
        if self._probe:
            self._probe.join(PACKAGES_WAIT)
        return self._variables | self._packages


def _has_loaded(pid: int, library: bytes) -> bool:
    with contextlib.suppress(OSError):
        return library in Path(f"/proc/{pid}/maps").read_bytes()
    return False


def _is_in_host_namespace() -> bool:
    with contextlib.suppress(OSError):
        return Path("/proc/self/ns/pid").stat().st_ino == HOST_PID_NAMESPACE
    return False


def _user_and_start(pid: int, is_local_pid: bool) -> dict[str, object]:
    """In a container, a PID from NVML may belong to an unrelated process there."""
    with contextlib.suppress(psutil.Error):
        if is_local_pid or _has_loaded(pid, CUDA_DRIVER):
            process = psutil.Process(pid)
            return {"user": process.username(), "started": process.create_time()}
    return {}


def _interpreter_name(process: psutil.Process) -> str | None:
    """As it was typed, since resolving a link would leave its virtual environment."""
    with contextlib.suppress(psutil.Error, IndexError):
        name = process.cmdline()[0]
        if is_python(name):
            return name
    return None


CLOCK_ERROR_S = 1.0  # a process's start time rests on the boot time, in whole seconds


class Orphans:
    """They are known by the job's process group or by its output."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._seen: dict[int, int] = {}  # the parent that each PID had when it was judged
        self._found: list[psutil.Process] = []

    def find(self) -> list[psutil.Process]:
        """With their descendants."""
        parents = {p.pid: p.info["ppid"] for p in psutil.process_iter(["ppid"])}
        marks = {mark for pid in self._job.roots for mark in _marks(pid)}
        for pid, parent in parents.items() - self._seen.items():
            with contextlib.suppress(psutil.Error, OSError):
                if marks & _marks(pid) and self._is_orphan(process := psutil.Process(pid), parent):
                    self._found.append(process)
        self._seen = parents
        self._found = [process for process in self._found if process.is_running()]
        family = []
        for process in self._found:
            with contextlib.suppress(psutil.Error):
                family += [process, *process.children(recursive=True)]
        return family

    def _is_orphan(self, process: psutil.Process, parent: int) -> bool:
        if process.create_time() < self._job.started - CLOCK_ERROR_S:
            return False
        ours = {os.getpid(), os.getppid()}
        if process.pid in ours or parent in ours:
            return False
        return parent == 1 or all(os.getsid(parent) != os.getsid(pid) for pid in self._job.roots)


def _marks(pid: int) -> set[object]:
    marks: set[object] = set()
    with contextlib.suppress(OSError, AttributeError):  # Windows has no groups
        marks.add(os.getpgid(pid))
        marks.update(str(Path(f"/proc/{pid}/fd/{stream}").readlink()) for stream in (1, 2))
    return marks - {os.devnull}


# How a traceback names a program that has no file.
WITHOUT_FILE = {"-c": "<string>", "-": "<stdin>"}


def python_programs(command: Sequence[str]) -> tuple[str, ...] | None:
    """The stems that its main file may have in a traceback, or None if it is not Python."""
    path = os.environ.get("PATH", os.defpath)
    if not (command and (is_python(command[0]) or takes_probe(command, path))):
        return None
    names = {"__main__"}
    for word in command:
        names |= {WITHOUT_FILE.get(word, PurePath(word).stem), word.rpartition(".")[2]}
    return tuple(names)
