"""A job's variables and installed packages, learnt without importing any of them.

The unmet requirements of an interpreter's installed packages, as `pip check` finds them.
"""

from __future__ import annotations

import contextlib
import json
import os
import platform
import re
import subprocess
from collections.abc import Iterator, Mapping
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

TIMEOUT = 10
DESCRIBE = (
    "import sys; "
    "print('%d.%d' % sys.version_info[:2], sys.prefix, sys.executable, *sys.path, sep='\\n')"
)
RELEVANT = re.compile(
    r"(jax|jaxlib|jax_(?:cuda|rocm|metal)\w*|libtpu\w*|tensorflow(?:_[cg]pu|_metal|_rocm)?"
    r"|torch|numpy|nvidia_\w+)-(\d[^-]*)"
)
LOADER_CACHE = Path("/etc/ld.so.cache")
SHARED_LIBRARY = re.compile(r"lib(?:cu|nv|nccl)\w*\.so\.\d+")


def variable_facts(env: Mapping[str, str]) -> dict[str, Any]:
    kept = {name: value for name, value in env.items() if is_recorded(name)}
    return {"env": kept, "env_is_complete": True, "scheduler": scheduler_of(env)}


def package_facts(python: str, env: Mapping[str, str]) -> dict[str, Any]:
    version, prefix, executable, *entries = ask_interpreter(python, DESCRIBE, env)
    folders = list(map(Path, entries))
    packages: dict[str, str] = {}
    installers: dict[str, str] = {}
    for folder in reversed(folders):  # the first on the path wins
        for info in folder.glob("*.dist-info"):
            if found := RELEVANT.fullmatch(info.stem):
                name = found[1].replace("_", "-")
                packages[name], installers[name] = found[2], _installed_by(info)
    return {
        "system": _system(),
        "python": version,
        "installer": _installer(Path(prefix)),
        "interpreter": executable,
        "packages": packages,
        "from_conda": tuple(name for name, by in installers.items() if by == "conda"),
        "packages_are_complete": True,
        "shadowing_libraries": _shadowing_libraries(folders, env),
        "has_system_cudnn": _has_system_cudnn(Path(prefix), env),
        "cuda_root": _cuda_root(folders, env),
    }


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


def _has_system_cudnn(prefix: Path, env: Mapping[str, str]) -> bool | None:
    """None where the loader's own list cannot be read."""
    entries = filter(None, env.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    with contextlib.suppress(OSError):
        copies = (each.glob("libcudnn.so.*") for each in (prefix / "lib", *map(Path, entries)))
        return any(map(any, copies)) or b"libcudnn.so." in LOADER_CACHE.read_bytes()
    return None


def ask_interpreter(python: str, script: str, env: Mapping[str, str]) -> list[str]:
    """The lines that a script prints, of which the first must be the version of Python."""
    try:
        done = subprocess.run(
            [python, "-c", script],
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT,
            check=True,
        )
        lines = list(filter(None, os.fsdecode(done.stdout).splitlines()))
        # A start-up file may have printed something first.
        return lines[[bool(re.fullmatch(r"\d\.\d+", each)) for each in lines].index(True) :]
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        reason = getattr(error, "strerror", None) or "it did not run as a Python interpreter"
        raise LogdoctorError(f"{python}: {reason}") from error


def _shadowing_libraries(folders: list[Path], env: Mapping[str, str]) -> tuple[str, ...]:
    bundled = [path for folder in folders for path in folder.glob("nvidia/*/lib/lib*.so.*")]
    own = {path.name: path.resolve() for path in bundled if SHARED_LIBRARY.fullmatch(path.name)}
    entries = filter(None, env.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    copies = (Path(entry, name) for entry in entries for name in sorted(own))
    return tuple(
        str(copy)
        for copy in copies
        if os.access(copy, os.R_OK) and copy.resolve() != own[copy.name]
    )


def _cuda_root(folders: list[Path], env: Mapping[str, str]) -> str | None:
    roots = [folder / "nvidia" / name for folder in folders for name in ("cuda_nvcc", "cu13")]
    roots += [Path(env[name]) for name in ("CONDA_PREFIX", "CUDA_HOME") if env.get(name)]
    parts = ("bin/ptxas", "nvvm/libdevice/libdevice.10.bc")
    complete = (
        root
        for root in (*roots, Path("/usr/local/cuda"))
        if all(os.access(root / part, os.R_OK) for part in parts)
    )
    return next(map(str, complete), None)


# The version comes first, as `ask_interpreter` expects. The working directory may hold a json.py.
DESCRIBE_MARKERS = """
import sys
sys.path[:] = filter(None, sys.path)
import json, os, platform
markers = {
    "implementation_name": sys.implementation.name,
    "implementation_version": "%d.%d.%d" % sys.implementation.version[:3],
    "os_name": os.name,
    "platform_machine": platform.machine(),
    "platform_python_implementation": platform.python_implementation(),
    "python_full_version": "%d.%d.%d" % sys.version_info[:3],
    "python_version": "%d.%d" % sys.version_info[:2],
    "sys_platform": sys.platform,
}
print(markers["python_version"], json.dumps([markers, sys.path]), sep="\\n")
"""


def find_conflicts(python: str, env: Mapping[str, str]) -> tuple[Conflict, ...]:
    markers, path = json.loads(ask_interpreter(python, DESCRIBE_MARKERS, env)[1])
    installed = _installed(path)
    found = []
    for name, (version, declared) in sorted(installed.items()):
        for requirement in _applicable(declared, markers):
            dependency = canonicalize_name(requirement.name)
            present = installed[dependency][0] if dependency in installed else None
            if not _is_met(requirement, present):
                found.append(
                    Conflict(
                        package=name,
                        version=version,
                        dependency=dependency,
                        specifier=str(requirement.specifier),
                        installed=present,
                    )
                )
    return tuple(found)


def without_unknown_names(conflict: Conflict) -> Conflict:
    """A package that logdoctor does not know may be a private one."""
    update: dict[str, str | None] = {}
    if not is_known_package(conflict.package):
        update |= {"package": None, "version": None}
    if not is_known_package(conflict.dependency):
        update |= {"dependency": None, "specifier": "", "installed": None}
    return conflict.model_copy(update=update)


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


def _applicable(declared: list[str], markers: dict[str, str]) -> Iterator[Requirement]:
    """Without extras, since nothing records which were installed, and without invalid lines."""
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
