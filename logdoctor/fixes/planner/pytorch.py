"""Plan the installation of the PyTorch build that suits the job's GPU and driver."""

from __future__ import annotations

from dataclasses import replace

from packaging.version import Version

from logdoctor.data import releases, versions
from logdoctor.data.versions import at_least, below, major_of
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import nvidia
from logdoctor.fixes.planner.installers import (
    NEW_ENVIRONMENT_PYTHON,
    Plan,
    conda,
    install,
    new_environment,
    with_uv,
)

# The CUDA builds on PyTorch's own index, from each release on. From PyTorch's RELEASE.md.
CUDA_BUILDS = {
    "1.13": ("11.6", "11.7"),
    "2.0": ("11.7", "11.8"),
    "2.1": ("11.8", "12.1"),
    "2.4": ("11.8", "12.1", "12.4"),
    "2.6": ("11.8", "12.4", "12.6"),
    "2.7": ("11.8", "12.6", "12.8"),
    "2.8": ("12.6", "12.8"),
    "2.9": ("12.6", "12.8", "13.0"),
    "2.12": ("12.6", "13.0"),
    "2.15": ("13.0",),
}
LAST_FOR_OLD_GPUS = "12.6"  # the later builds leave out Maxwell and Pascal, and then Volta
PACKAGES = ("torch", "torchvision")
# A build for another CUDA has the same version, so it would count as installed.
REINSTALL = tuple(f"--reinstall-package {name}" for name in PACKAGES)


def plan(stack: Stack, release: Version | None) -> Plan:
    if stack.is_on("tpu"):
        return Plan([install(stack, "torch_xla[tpu]")], ["kept"])
    if stack.is_on("metal") or stack.system == "macos":
        return Plan(notes=["torch_macos"])
    if versions.needs_patched_cublas(stack.capability):
        return _with_patched_cublas(stack, release)
    if stack.is_from_conda and release and _best_cuda(stack, str(release)):
        return Plan([conda(f"pytorch-gpu={release}")])
    if release is None and not (stack.capability or stack.driver_cuda):
        options = ["--torch-backend=auto", *REINSTALL]
        return Plan(with_uv(stack, *PACKAGES, options=options), ["torch_auto", "torch_newest"])
    if release is None and stack.driver_cuda is None:  # the build that more drivers can run
        stack = replace(stack, driver_cuda="12")
    for chosen in _nearest_first(stack, release):
        if cuda := _best_cuda(stack, chosen):
            break
    else:
        return Plan(notes=["torch_none"])
    options = [f"--torch-backend=cu{cuda.replace('.', '')}", *REINSTALL]
    pin = f"torch=={chosen}" if release else "torch"
    result = Plan(with_uv(stack, pin, *PACKAGES[1:], options=options), release=chosen, cuda=cuda)
    if release is None:
        return result.with_notes("torch_newest")
    return result if chosen == str(release) else result.with_notes("other_release")


def torch_within(stack: Stack, bound: str) -> Plan:
    """Apply a bound on torch or torchvision. Both move, since torchvision pins torch."""
    other = "torch" if bound.startswith("torchvision") else "torchvision"
    return Plan([install(stack, bound, other)], ["torch_moves"])


def _with_patched_cublas(stack: Stack, release: Version | None) -> Plan:
    """Choose a release whose default wheel has the patched cuBLAS, since PyTorch pins cuBLAS."""
    if below(stack.driver_cuda, "13") or stack.is_from_conda:
        return nvidia.patched_cublas_unavailable(stack)
    offered = releases.wheels_of("pytorch")
    fixed = [wheel for wheel in offered if at_least(wheel.cuda, versions.FIRST_PATCHED_CUBLAS)]
    chosen = str(release) if at_least(release, fixed[0].release) else fixed[0].release
    wanted = (f"torch=={chosen}", *PACKAGES[1:])
    notes = ["fixed_cublas"] if chosen == str(release) else ["other_release", "fixed_cublas"]
    if releases.supports_python("pytorch", chosen, stack.python):
        return Plan(with_uv(stack, *wanted, options=REINSTALL), notes, chosen, "13")
    return Plan(
        new_environment(stack, NEW_ENVIRONMENT_PYTHON, *wanted), [*notes, "python"], chosen, "13"
    )


def _nearest_first(stack: Stack, release: Version | None) -> list[str]:
    """List the installed release, then later ones, then earlier ones. If unknown, newest first."""
    offered = [
        wheel.release
        for wheel in releases.wheels_of("pytorch")
        if releases.supports_python("pytorch", wheel.release, stack.python)
    ]
    if release is None:
        return offered[::-1]
    later = [other for other in offered if not at_least(release, other)]
    return [str(release), *later, *(other for other in reversed(offered) if other not in later)]


def _best_cuda(stack: Stack, release: str) -> str | None:
    """Choose a build that suits the GPU and driver. Prefer the current CUDA major, then 12."""
    offered = [builds for first, builds in CUDA_BUILDS.items() if at_least(release, first)]
    fitting = [cuda for builds in offered[-1:] for cuda in builds if _fits(stack, cuda)]

    def preference(cuda: str) -> tuple[bool, bool, Version]:
        return major_of(cuda) == stack.cuda_major, major_of(cuda) == 12, Version(cuda)

    return max(fitting, key=preference, default=None)


def _fits(stack: Stack, cuda: str) -> bool:
    if versions.is_before_turing(stack.capability) and below(LAST_FOR_OLD_GPUS, cuda):
        return False
    runs_on_driver = not below(stack.driver_cuda, str(major_of(cuda)))
    return runs_on_driver and at_least(cuda, versions.min_cuda_to_run(stack.capability) or "0")
