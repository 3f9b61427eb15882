"""Fixes that change packages, library paths, the driver, XLA flags or logging."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import PurePosixPath

from packaging.version import Version

from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice
from logdoctor.data import flags, variables, versions
from logdoctor.fixes import planner

# Library folders that must stay on the path: the driver's in containers, WSL and clusters, and
# those of MPI and the network fabric.
NOT_A_TOOLKIT = re.compile(
    r"/usr/local/nvidia|lib64-nvidia|/wsl/|singularity|/compat|mpi|efa|ofi|ucx"
)


def add_flag(case: Case, name: str, flag: str) -> Advice | None:
    """Add a flag to XLA_FLAGS, unless it is already there or this jaxlib might reject it."""
    existing = case.env.get("XLA_FLAGS", "")
    if not flags.is_accepted(flag, case.jaxlib) or flag in existing.split():
        return None
    applies_to = [*variables.XLA, *(["cuda", "rocm"] if flag.startswith("--xla_gpu_") else [])]
    if case.knows("XLA_FLAGS"):
        return Advice(name, env={"XLA_FLAGS": flags.merged(existing, flag)}, applies_to=applies_to)
    return Advice(name, append={"XLA_FLAGS": flag}, applies_to=applies_to)


def enable_xla_logging(case: Case) -> Advice | None:
    """Turn on all of XLA's logging."""
    if not case.stack.may_use_xla or case.env.get("TF_CPP_MIN_LOG_LEVEL") == "0":
        return None
    env = {"TF_CPP_MIN_LOG_LEVEL": "0"}
    return Advice("enable_xla_logging", "investigate", env=env, keeps_results=False)


def enable_nccl_logging() -> Advice:
    return Advice(
        "enable_nccl_logging",
        "investigate",
        env={"NCCL_DEBUG": "INFO"},
        applies_to=("cuda", "rocm"),
    )


def planned(name: str, action: str, plan: planner.Plan, **facts: object) -> Advice:
    """Turn a plan into a fix, whose text can include the plan's notes with `say("plan")`.

    If the plan has notes but no commands, the fix shows only the notes.
    """
    is_blocked = bool(plan.notes) and not plan.commands
    facts = {"plan": plan, **facts}
    return Advice("no_plan" if is_blocked else name, action, commands=plan.commands, facts=facts)


def install_gpu_build(
    case: Case, action: str, name: str = "install_gpu_build", release: Version | None = None
) -> Advice:
    """Install the framework together with the libraries that it was built against."""
    stack, tensorflow = case.stack, case.version("tensorflow")
    framework, plan = stack.framework, planner.Plan()
    if framework:
        release = release or case.version(framework.packages[-1]) or stack.release
        plan = planner.gpu_build(stack, framework, release, is_clean=action == "install-gpu-build")
    build = versions.build_of("tensorflow", tensorflow)
    advice = planned(
        name, action, plan, framework=case.stack.framework_id, tensorflow=tensorflow, build=build
    )
    if framework is None:
        return replace(advice, wording=None if stack.allows(["cuda"]) else "elsewhere")
    return replace(advice, wording=framework.id if stack.allows(["cuda"]) else "other_device")


def older_jax(case: Case, bound: str) -> Advice | None:
    """Downgrade JAX, for a bound on a dependency that the installed JAX rules out."""
    plan = planner.downgrade_jax_for_bound(case.stack, bound) if case.stack.runs("jax") else None
    return planned("older_jax", "align-versions", plan, bound=bound) if plan else None


def install_cudnn(case: Case, name: str, needed: Version) -> Advice:
    return planned(name, "align-versions", planner.cudnn(case.stack, needed))


def align_versions(case: Case) -> Advice:
    return install_gpu_build(case, "align-versions", "align_versions")


def clear_library_path(case: Case) -> Advice | None:
    """Take a system toolkit off LD_LIBRARY_PATH, so that the wheels' libraries load instead."""
    name = "LD_LIBRARY_PATH"
    current = case.env.get(name)
    if case.knows(name) and not current:
        return None
    shadows = {str(PurePosixPath(path).parent) for path in case.machine.shadowing_libraries}
    if case.machine.packages_are_complete and not shadows:
        return None
    entries = [entry for entry in (current or "").split(os.pathsep) if entry]
    if not shadows:
        shadows = {entry.rstrip("/") for entry in entries if not NOT_A_TOOLKIT.search(entry)}
        if entries and not shadows:
            return None
    kept = os.pathsep.join(entry for entry in entries if entry.rstrip("/") not in shadows)
    facts = {"shadows": sorted(shadows)}
    wording = "suspects" if shadows and not case.machine.shadowing_libraries else None
    change = {name: kept or None}
    return Advice("clear_library_path", "fix-path", env=change, facts=facts, wording=wording)


def point_to_toolkit(case: Case) -> Advice | None:
    """Point XLA to a folder with ptxas and libdevice, if the machine has one."""
    root = case.machine.cuda_root
    if root is None or " " in root:
        return None
    path, facts = {"PATH": f"{root}/bin"}, {"root": root}
    # JAX overwrites the flag whenever it finds NVIDIA's wheel, but CUDA_ROOT outranks both.
    if case.stack.runs("jax") and versions.at_least(case.jaxlib, "0.4.35"):
        return Advice("use_toolkit", "fix-path", env={"CUDA_ROOT": root}, prepend=path, facts=facts)
    flag = add_flag(case, "use_toolkit", f"--xla_gpu_cuda_data_dir={root}")
    return flag and replace(flag, action="fix-path", prepend=path, facts=facts)


def install_nvcc(case: Case, action: str, oldest: str | None = None) -> Advice:
    return planned("install_nvcc", action, planner.compiler(case.stack, oldest), oldest=oldest)


def upgrade_driver(cuda: str | None = None, driver: str | None = None) -> Advice:
    driver = driver or (versions.driver_for_cuda(cuda) if cuda else None)
    return Advice("upgrade_driver", "upgrade-driver", facts={"cuda": cuda, "driver": driver})


def reload_driver() -> Advice:
    return Advice("reload_driver", "reload-driver", commands=["cat /proc/driver/nvidia/version"])
