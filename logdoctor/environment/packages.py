"""Inspect a job's variables and installed packages, without importing any package."""

from __future__ import annotations

import ast
import contextlib
import os
import platform
import re
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from logdoctor.data.releases import is_known_package
from logdoctor.data.variables import is_recorded, scheduler_of
from logdoctor.environment.model import Conflict
from logdoctor.errors import LogdoctorError

INTERPRETER_TIMEOUT_S = 10
# The job's interpreter runs this. It imports only `sys`, which the job's files cannot shadow.
DESCRIBE_INTERPRETER = """
import sys
name, version = sys.implementation.name, sys.implementation.version
markers = {
    "implementation_name": name,
    "implementation_version": "%d.%d.%d" % version[:3],
    "platform_python_implementation": {"cpython": "CPython", "pypy": "PyPy"}.get(name, name),
    "python_full_version": "%d.%d.%d" % sys.version_info[:3],
    "python_version": "%d.%d" % sys.version_info[:2],
    "sys_platform": sys.platform,
}
path = [str(entry) for entry in sys.path if entry]
print("\\nlogdoctor:" + ascii([sys.executable, sys.prefix, path, markers]))
"""
RELEVANT = re.compile(
    r"(jax|jaxlib|jax_(?:cuda|rocm|metal)\w*|libtpu\w*|tensorflow(?:_[cg]pu|_metal|_rocm)?"
    r"|torch|numpy|nvidia_\w+)-(\d[^-]*)"
)
LOADER_CACHE = Path("/etc/ld.so.cache")
SHARED_LIBRARY = re.compile(r"lib(?:cu|nv|nccl)\w*\.so\.\d+")


@dataclass(frozen=True)
class Interpreter:
    executable: str
    prefix: str
    path: list[str]  # its `sys.path`
    markers: dict[str, str]  # for requirements' environment markers, where ours may differ


def variable_facts(env: Mapping[str, str]) -> dict[str, Any]:
    """Return the fields of `Machine` that come from a process's variables."""
    recorded = {name: value for name, value in env.items() if is_recorded(name)}
    return {"env": recorded, "env_is_complete": True, "scheduler": scheduler_of(env)}


def package_facts(python: str, env: Mapping[str, str]) -> dict[str, Any]:
    """Return the fields of `Machine` that come from an interpreter and its packages."""
    interpreter = _describe_interpreter(python, env)
    prefix, folders = Path(interpreter.prefix), list(map(Path, interpreter.path))
    packages: dict[str, str] = {}
    installers: dict[str, str] = {}
    for folder in reversed(folders):  # the first on the path wins
        for info in folder.glob("*.dist-info"):
            if found := RELEVANT.fullmatch(info.stem):
                name = found[1].replace("_", "-")
                packages[name], installers[name] = found[2], _installed_by(info)
    return {
        "system": _system(),
        "python": interpreter.markers["python_version"],
        "installer": _installer(prefix),
        "interpreter": interpreter.executable,
        "packages": packages,
        "from_conda": tuple(name for name, by in installers.items() if by == "conda"),
        "packages_are_complete": True,
        "shadowing_libraries": _shadowing_libraries(folders, env),
        "has_system_cudnn": _has_system_cudnn(prefix, env),
        "cuda_root": _cuda_root(folders, env),
    }


def find_conflicts(python: str, env: Mapping[str, str]) -> tuple[Conflict, ...]:
    """Return the unmet requirements of an interpreter's packages, as `pip check` does."""
    interpreter = _describe_interpreter(python, env)
    installed = _installed(interpreter.path)
    conflicts = []
    for name, (version, declared) in sorted(installed.items()):
        for requirement in _applicable_requirements(declared, interpreter.markers):
            dependency = canonicalize_name(requirement.name)
            present = installed[dependency][0] if dependency in installed else None
            if not _is_met(requirement, present):
                conflicts.append(
                    Conflict(
                        package=name,
                        version=version,
                        dependency=dependency,
                        specifier=str(requirement.specifier),
                        installed=present,
                    )
                )
    return tuple(conflicts)


def without_unknown_names(conflict: Conflict) -> Conflict:
    """Remove the names of packages that logdoctor does not know, since they may be private."""
    update: dict[str, str | None] = {}
    if not is_known_package(conflict.package):
        update |= {"package": None, "version": None}
    if not is_known_package(conflict.dependency):
        update |= {"dependency": None, "specifier": "", "installed": None}
    return conflict.model_copy(update=update)


def _describe_interpreter(python: str, env: Mapping[str, str]) -> Interpreter:
    try:
        done = subprocess.run(
            [python, "-c", DESCRIBE_INTERPRETER],
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=INTERPRETER_TIMEOUT_S,
            check=True,
        )
        # A start-up file may print before or after the script does.
        answer = done.stdout.rpartition(b"\nlogdoctor:")[2].partition(b"\n")[0]
        return Interpreter(*ast.literal_eval(answer.decode()))
    except (OSError, SyntaxError, TypeError, ValueError, subprocess.SubprocessError) as error:
        reason = getattr(error, "strerror", None) or "it did not run as a Python interpreter"
        raise LogdoctorError(f"{python}: {reason}") from error


def _installed(path: list[str]) -> dict[str, tuple[str, list[str]]]:
    """Each package's version and requirements. The first on the path wins."""
    found: dict[str, tuple[str, list[str]]] = {}
    for distribution in metadata.distributions(path=path):
        # An interrupted install leaves a folder with missing or broken metadata.
        with contextlib.suppress(OSError, TypeError, ValueError):
            fields = distribution.metadata
            if "Name" in fields and "Version" in fields:
                entry = (fields["Version"], distribution.requires or [])
                found.setdefault(canonicalize_name(fields["Name"]), entry)
    return found


def _applicable_requirements(declared: list[str], markers: dict[str, str]) -> Iterator[Requirement]:
    """Skip invalid lines, and extras, because nothing records which of those were installed."""
    for line in declared:
        with contextlib.suppress(KeyError, ValueError):
            requirement = Requirement(line)
            if requirement.marker is None or requirement.marker.evaluate(markers | {"extra": ""}):
                yield requirement


def _is_met(requirement: Requirement, version: str | None) -> bool:
    if version is None:
        return False
    with contextlib.suppress(ValueError):
        return requirement.specifier.contains(Version(version), prereleases=True)
    return True  # a version that cannot be compared


def _system() -> str:
    name = platform.system().lower().replace("darwin", "macos")
    return "wsl" if "microsoft" in platform.release().lower() else name


def _installer(prefix: Path) -> str:
    with contextlib.suppress(OSError):
        if re.search(rb"^uv =", (prefix / "pyvenv.cfg").read_bytes(), re.MULTILINE):
            return "uv"
    return "conda" if os.access(prefix / "conda-meta", os.F_OK) else "pip"


def _installed_by(info: Path) -> str:
    with contextlib.suppress(OSError):
        return (info / "INSTALLER").read_text(encoding="utf-8", errors="replace").strip()
    return ""


def _library_path(env: Mapping[str, str]) -> list[Path]:
    return [Path(entry) for entry in env.get("LD_LIBRARY_PATH", "").split(os.pathsep) if entry]


def _has_system_cudnn(prefix: Path, env: Mapping[str, str]) -> bool | None:
    """Return whether the loader can find a cuDNN, or None if its cache cannot be read."""
    with contextlib.suppress(OSError):
        folders = (prefix / "lib", *_library_path(env))
        is_on_path = any(any(folder.glob("libcudnn.so.*")) for folder in folders)
        return is_on_path or b"libcudnn.so." in LOADER_CACHE.read_bytes()
    return None


def _shadowing_libraries(folders: list[Path], env: Mapping[str, str]) -> tuple[str, ...]:
    """Return the files on LD_LIBRARY_PATH that would load in place of a wheel's own copy."""
    files = (path for folder in folders for path in folder.glob("nvidia/*/lib/lib*.so.*"))
    bundled = {path.name: path.resolve() for path in files if SHARED_LIBRARY.fullmatch(path.name)}
    copies = (folder / name for folder in _library_path(env) for name in sorted(bundled))
    return tuple(
        str(copy)
        for copy in copies
        if os.access(copy, os.R_OK) and copy.resolve() != bundled[copy.name]
    )


def _cuda_root(folders: list[Path], env: Mapping[str, str]) -> str | None:
    """Return the first CUDA installation that has both ptxas and libdevice."""
    roots = [folder / "nvidia" / name for folder in folders for name in ("cuda_nvcc", "cu13")]
    roots += [Path(env[name]) for name in ("CONDA_PREFIX", "CUDA_HOME") if env.get(name)]
    parts = ("bin/ptxas", "nvvm/libdevice/libdevice.10.bc")
    for root in (*roots, Path("/usr/local/cuda")):
        if all(os.access(root / part, os.R_OK) for part in parts):
            return str(root)
    return None
