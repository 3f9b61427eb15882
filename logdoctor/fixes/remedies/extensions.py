"""Fixes for a compiled package that does not suit the GPU or the framework."""

from __future__ import annotations

from dataclasses import replace

from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice
from logdoctor.data import versions
from logdoctor.data.releases import EXTENSIONS
from logdoctor.events.generic import issue_message
from logdoctor.fixes import planner
from logdoctor.fixes.remedies.software import planned

ARCHITECTURES = "TORCH_CUDA_ARCH_LIST"


def rebuild_for_gpu(case: Case, package: str | None = None) -> Advice:
    """Compile an extension for this GPU. `package` is its import name, if the log shows it."""
    extension = EXTENSIONS.get(package or "")
    if extension:
        plan = planner.matching_build(case.stack, extension)
        advice = planned("rebuild_for_gpu", "align-versions", plan, package=extension.package)
    else:
        advice = Advice("rebuild_for_gpu", "align-versions", wording="unlisted")
    # Without the variable, PyTorch compiles for the GPUs that it finds.
    return replace(advice, env={ARCHITECTURES: case.stack.capability}, keeps_results=False)


def remove_package(case: Case, package: str) -> Advice:
    """Uninstall a package. The known issue supplies the text."""
    return Advice("remove", "align-versions", commands=[planner.remove(case.stack, package)])


def prefer_wheels(case: Case) -> Advice:
    """Put NVIDIA's wheels first on the library path. The known issue supplies the text."""
    return Advice("prefer_wheels", "fix-path", commands=[planner.wheels_on_path(case.stack)])


def install_mmcv(case: Case, issue: str) -> Advice:
    """Install mmcv with its kernels, in the range that the known issue's message gives."""
    fields = case.messages(issue_message(issue))[-1].fields
    bounds = fields.get("bounds", "").replace(" ", "")
    if bounds:
        is_first_series = bounds.startswith(">=1")
    else:  # 2.x always has its kernels, unless it is mmcv-lite
        is_first_series = not versions.at_least(case.version("mmcv"), "2")
        installed = case.version("mmcv")
        bounds = f"=={installed}" if installed else ""
    requirement = ("mmcv-full" if is_first_series else "mmcv") + bounds
    commands = planner.mmcv_with_kernels(case.stack, requirement)
    return Advice("mmcv", "align-versions", commands=commands)


def install_triton(case: Case) -> Advice:
    """Replace the installed Triton with PyTorch's own. The known issue supplies the text."""
    return Advice("triton", "align-versions", commands=planner.bundled_triton(case.stack))


def install_together(case: Case, requirements: str) -> Advice:
    """Install requirements that change the framework. The known issue's text must say so."""
    command = planner.install(case.stack, *requirements.split())
    return Advice("together", "align-versions", commands=[command])


def use_gcc(case: Case, major: str) -> Advice:
    """Install and select this release of GCC. The known issue supplies the text."""
    return Advice("gcc", "align-versions", commands=planner.host_compiler(case.stack, int(major)))
