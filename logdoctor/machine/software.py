"""A job's variables and installed packages, learnt without importing any of them."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from logdoctor.errors import LogdoctorError
from logdoctor.knowledge.audit import intended_name
from logdoctor.knowledge.variables import VARIABLES, scheduler_of

TIMEOUT = 10
PRINT_PATH = "import sys; print('\\n'.join(sys.path))"
RELEVANT = re.compile(r"(jax|jaxlib|jax_cuda\w+|tensorflow(?:_[cg]pu)?|torch|nvidia_\w+)-(\d[^-]*)")
SHARED_LIBRARY = re.compile(r"lib(?:cu|nv|nccl)\w*\.so\.\d+")


def variable_facts(env: Mapping[str, str]) -> dict[str, Any]:
    """Only known variables and their misspellings are kept: the rest may be secrets."""
    kept = {name: value for name, value in env.items() if name in VARIABLES or intended_name(name)}
    kept.pop("PATH", None)  # fixes only ever prepend to it
    return {"env": kept, "env_is_complete": True, "scheduler": scheduler_of(env)}


def package_facts(python: str, env: Mapping[str, str]) -> dict[str, Any]:
    folders = _import_path(python, env)
    packages: dict[str, str] = {}
    for folder in reversed(folders):  # the first on the path wins
        for metadata in folder.glob("*.dist-info"):
            if found := RELEVANT.fullmatch(metadata.stem):
                packages[found[1].replace("_", "-")] = found[2]
    return {
        "packages": packages,
        "packages_are_complete": True,
        "shadowing_libraries": _shadowing_libraries(folders, env),
        "cuda_root": _cuda_root(folders, env),
    }


def _import_path(python: str, env: Mapping[str, str]) -> list[Path]:
    try:
        done = subprocess.run(
            [python, "-c", PRINT_PATH],
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        reason = getattr(error, "strerror", None) or "it did not run as a Python interpreter"
        raise LogdoctorError(f"{python}: {reason}") from error
    return [Path(line) for line in os.fsdecode(done.stdout).splitlines() if line]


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
