"""The build of PyTorch that suits this GPU and driver."""

from __future__ import annotations

from dataclasses import replace

from packaging.version import Version

from logdoctor.data import releases, versions
from logdoctor.data.versions import at_least, below, major_of
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import nvidia
from logdoctor.fixes.planner.installers import (
    NEW_PYTHON,
    Plan,
    conda,
    install,
    new_environment,
    with_uv,
)

# Beyond what the package index has, by the first release that has them, from PyTorch's RELEASE.md.
VARIANTS = {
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
    if versions.needs_fixed_cublas(stack.capability):
        return _with_fixed_cublas(stack, release)
    if stack.is_from_conda and release and _variant(stack, str(release)):
        return Plan([conda(f"pytorch-gpu={release}")])
    if release is None and not (stack.capability or stack.driver_cuda):
        options = ["--torch-backend=auto", *REINSTALL]
        return Plan(with_uv(stack, *PACKAGES, options=options), ["torch_auto", "torch_newest"])
    if release is None and stack.driver_cuda is None:  # the build that more drivers can run
        stack = replace(stack, driver_cuda="12")
    choices = ((each, _variant(stack, each)) for each in _nearest_first(stack, release))
    chosen, cuda = next(((each, cuda) for each, cuda in choices if cuda), (None, None))
    if chosen is None or cuda is None:
        return Plan(notes=["torch_none"])
    options = [f"--torch-backend=cu{cuda.replace('.', '')}", *REINSTALL]
    pin = f"torch=={chosen}" if release else "torch"
    note = (
        "torch_newest" if release is None else None if chosen == str(release) else "other_release"
    )
    commands = with_uv(stack, pin, *PACKAGES[1:], options=options)
    return Plan(commands, release=chosen, cuda=cuda).noting(note)


def _with_fixed_cublas(stack: Stack, release: Version | None) -> Plan:
    """PyTorch pins its cuBLAS, so this takes a release whose wheel on the index has a fixed one."""
    if below(stack.driver_cuda, "13") or stack.is_from_conda:
        return nvidia.fixed_cublas_elsewhere(stack)
    offered = releases.wheels_of("pytorch")
    fixed = [each for each in offered if at_least(each.cuda, versions.FIRST_FIXED_CUBLAS)]
    chosen = str(release) if at_least(release, fixed[0].release) else fixed[0].release
    wanted = (f"torch=={chosen}", *PACKAGES[1:])
    notes = ["other_release"] * (chosen != str(release)) + ["fixed_cublas"]
    if releases.has_python("pytorch", chosen, stack.python):
        return Plan(with_uv(stack, *wanted, options=REINSTALL), notes, chosen, "13")
    return Plan(new_environment(stack, NEW_PYTHON, *wanted), [*notes, "python"], chosen, "13")


def _nearest_first(stack: Stack, release: Version | None) -> list[str]:
    """The installed release, then the later ones, then the earlier ones. Unknown, the newest."""
    offered = [each.release for each in releases.wheels_of("pytorch")]
    offered = [each for each in offered if releases.has_python("pytorch", each, stack.python)]
    if release is None:
        return offered[::-1]
    later = [each for each in offered if not at_least(release, each)]
    return [str(release), *later, *(each for each in reversed(offered) if each not in later)]


def _variant(stack: Stack, release: str) -> str | None:
    """Of those that the GPU and the driver allow, one of the same CUDA major, and then of 12."""
    offered = [variants for first, variants in VARIANTS.items() if at_least(release, first)]
    fitting = [cuda for variants in offered[-1:] for cuda in variants if _fits(stack, cuda)]

    def merit(cuda: str) -> tuple[bool, bool, Version]:
        return major_of(cuda) == stack.cuda_major, major_of(cuda) == 12, Version(cuda)

    return max(fitting, key=merit, default=None)


def _fits(stack: Stack, cuda: str) -> bool:
    if versions.is_before_turing(stack.capability) and below(LAST_FOR_OLD_GPUS, cuda):
        return False
    runs_on_driver = not below(stack.driver_cuda, str(major_of(cuda)))
    return runs_on_driver and at_least(cuda, versions.first_build(stack.capability) or "0")


def torch_within(stack: Stack, bound: str) -> Plan:
    """torchvision requires one release of PyTorch, so a bound on either moves both."""
    other = "torch" if bound.startswith("torchvision") else "torchvision"
    return Plan([install(stack, bound, other)], ["torch_moves"])
