"""Fixes that install a compiler, or make NVIDIA's compiler and driver suit each other."""

from __future__ import annotations

from dataclasses import replace

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice
from logdoctor.data import variables, versions
from logdoctor.events.generic import issue_message
from logdoctor.fixes import planner
from logdoctor.fixes.remedies.software import add_flag, planned, upgrade_driver

USUAL_TOOLKIT = "/usr/local/cuda"


def install_compiler(case: Case) -> Advice:
    if case.stack.system == "windows":
        return install_msvc()
    commands = planner.system_tool(case.stack, "compiler")
    return Advice("install_compiler", "install-library", commands=commands)


def install_msvc() -> Advice:
    return Advice("install_msvc", "install-library")


def unset_missing_compiler(case: Case, issue: str) -> Advice | None:
    """Unset CC or CXX, if it holds the path that this known issue's message names."""
    texts = [event.text for event in case.messages(issue_message(issue))]
    for name in variables.COMPILERS:
        path = case.env.get(name, "")
        if "/" in path and any(path in text for text in texts):
            return Advice("unset_compiler", env={name: None}, facts={"variable": name})
    return None


def install_python_headers(case: Case) -> Advice:
    commands = planner.system_tool(case.stack, "headers")
    wording = "windows" if case.stack.system == "windows" else None
    return Advice("install_headers", "install-library", commands=commands, wording=wording)


def install_cuda_toolkit(case: Case) -> Advice:
    """Install the toolkit of the framework's CUDA version."""
    cuda = case.stack.cuda
    return planned(
        "install_toolkit", "install-library", planner.install_cuda_toolkit(case.stack, cuda)
    )


def upgrade_driver_for_ptxas(case: Case) -> Advice:
    """Upgrade the driver, to the CUDA version of XLA's ptxas if the log gives that."""
    warnings = case.all(ev.DriverOlderThanCompiler)
    return upgrade_driver(versions.series_of(warnings[0].compiler) if warnings else None)


def match_toolkit_to_driver(case: Case) -> Advice | None:
    """Use a toolkit that the driver supports. None if its ptxas miscompiles XLA's programs."""
    stack, first_correct = case.stack, versions.series_of(versions.FIRST_CORRECT_PTXAS)
    is_cuda_12_or_later = versions.at_least(stack.driver_cuda, "12")
    if stack.uses_xla and is_cuda_12_or_later and versions.below(stack.driver_cuda, first_correct):
        return None
    return Advice("older_toolkit", "align-versions", commands=planner.compiler_for_driver(stack))


def point_to_usual_toolkit(case: Case) -> Advice | None:
    """Point XLA at the default toolkit folder. None if this machine was searched for one."""
    flag = add_flag(case, "usual_toolkit", f"--xla_gpu_cuda_data_dir={USUAL_TOOLKIT}")
    if flag is None or case.machine.packages_are_complete:
        return None
    return replace(flag, action="fix-path")


def turn_off_keras_jit() -> Advice:
    return Advice("no_keras_jit", "fix-code", applies_to=["tensorflow"])
