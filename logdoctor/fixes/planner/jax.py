"""JAX with the plugin for this device."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from packaging.version import Version

from logdoctor.data import releases, versions
from logdoctor.data.versions import at_least, below
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import nvidia
from logdoctor.fixes.planner.installers import (
    NEW_PYTHON,
    Plan,
    conda,
    install,
    new_environment,
    remove,
    unless_installed,
)

# The first release that the package index has everything for, by its extra.
FIRST = {"cuda12": "0.4.23", "cuda13": "0.7.2", "tpu": "0.5.1"}
FIRST_FOR_BLACKWELL = "0.6.0"
BEFORE_THE_TABLE = ("0.4.23", "0.4.25", "0.4.28")  # whose plugins did not name their libraries
SUCCESSORS = {"0.4.32": "0.4.33"}  # yanked
LAST_FOR_METAL = "0.4.34"  # what jax-metal 0.1.1, the last, was built against
PYTHON_FOR_CUDA_13 = "3.11"
GUESSES = ("cuda_12_assumed", "cuda_13_assumed")
OLDEST_PYTHON = "3.9"
# What a release does not know to stay below: the first release without the need, and the bound.
CEILINGS = (
    ("0.4.24", "scipy<1.13"),
    ("0.4.26", "numpy<2"),
    ("0.4.26", "nvidia-cudnn-cu12<9"),
    ("0.4.36", nvidia.COMPILER_FOR_OLD_JAX),
)


def plan(stack: Stack, release: Version | None) -> Plan:
    if stack.is_on("tpu"):
        return _with_extra(stack, "tpu", release, FIRST["tpu"])
    if stack.is_on("metal") or stack.system == "macos":
        pair = (f"jax=={LAST_FOR_METAL}", f"jaxlib=={LAST_FOR_METAL}")
        return Plan([install(stack, "jax-metal", *pair)], ["jax_metal"], LAST_FOR_METAL)
    if stack.system == "windows":
        return Plan(notes=["jax_windows"])
    needs_cuda_12 = at_least(versions.first_cuda(stack.capability), "12")
    if stack.cuda_major == 11 and not needs_cuda_12:
        return nvidia.libraries(stack, "11.8", "8.9").noting("jax_cuda_11")
    if versions.needs_fixed_cublas(stack.capability):
        return _with_fixed_cublas(stack, release)
    if below(stack.driver_cuda, "12"):
        return Plan(notes=["jax_driver"])
    if stack.is_from_conda:
        wanted = release or stack.release
        command = conda("jax", f"jaxlib={wanted or '*'}=*cuda*")
        return Plan([command], release=str(wanted) if wanted else None)
    major = nvidia.cuda_major(stack, lowest=12)
    first = FIRST[f"cuda{major}"]
    if needs_cuda_12 and major == 12:
        first = FIRST_FOR_BLACKWELL
    found = _with_extra(stack, f"cuda{major}", release, first)
    if (
        stack.cuda_major is None
        and major == 12
        and "python" not in found.notes
        and _may_have_cuda_13(stack, release)
    ):
        found = found.noting("cuda_12_assumed")
    if stack.cuda_major in (None, major):
        return replace(found, cuda=str(major))
    commands = [without_plugins(stack), *found.commands]
    return replace(found, commands=commands, cuda=str(major)).noting("other_cuda")


def _with_fixed_cublas(stack: Stack, release: Version | None) -> Plan:
    """Only the build for CUDA 13 can use it."""
    if below(stack.driver_cuda, "13") or stack.is_from_conda:
        return nvidia.fixed_cublas_elsewhere(stack)
    if release is None and below(stack.python, PYTHON_FOR_CUDA_13):
        wanted = ("jax[cuda13]", nvidia.FIXED_CUBLAS)
        found = Plan(new_environment(stack, NEW_PYTHON, *wanted), ["newest", "python"])
    else:
        found = _with_extra(stack, "cuda13", release, FIRST["cuda13"])
    is_in_place = "python" not in found.notes
    if is_in_place and stack.cuda_major == 12:
        found = replace(found, commands=[remove(stack, *_plugin(12)), *found.commands])
    elif is_in_place and stack.cuda_major is None and stack.interpreter is None:
        found = found.noting("cuda_13_assumed")
    return replace(found, cuda="13").noting(
        "fixed_cublas", "beside_pytorch" if "torch" in stack.packages else None
    )


def with_one_plugin(stack: Stack, plan: Plan, *, is_clean: bool) -> Plan:
    """Keeps a guess at the CUDA major from adding a second plugin, which breaks JAX."""
    if is_clean:
        return replace(plan, notes=[note for note in plan.notes if note not in GUESSES])
    if "cuda_12_assumed" in plan.notes:
        *before, last = plan.commands
        return replace(plan, commands=[*before, unless_installed(stack, "cuda13", last)])
    if "cuda_13_assumed" in plan.notes:
        return replace(plan, commands=[remove(stack, *_plugin(12)), *plan.commands])
    return plan


def without_newer_plugin(stack: Stack, plan: Plan) -> Plan:
    """For going back to a release that has no plugin for CUDA 13, from one that may have it."""
    may_have_it = stack.cuda_major is None and _may_have_cuda_13(stack, stack.release)
    is_in_place = plan.cuda == "12" and "python" not in plan.notes
    if may_have_it and is_in_place and below(plan.release, FIRST["cuda13"]):
        return replace(plan, commands=[remove(stack, *_plugin(13)), *plan.commands])
    return plan


def _plugin(major: int) -> list[str]:
    return [f"jax-cuda{major}-plugin", f"jax-cuda{major}-pjrt"]


def _may_have_cuda_13(stack: Stack, release: Version | None) -> bool:
    """Then the other extra would put a second plugin beside it."""
    is_too_old = below(release, FIRST["cuda13"]) or below(stack.python, PYTHON_FOR_CUDA_13)
    is_unfit = below(stack.driver_cuda, "13") or versions.is_before_turing(stack.capability)
    return not (is_too_old or is_unfit or stack.interpreter)  # whose packages were listed


def one_plugin(stack: Stack, installed: Collection[str], release: Version | None) -> Plan:
    """Takes out the CUDA plugin that suits the machine less, and mends the other."""
    needs_13 = versions.needs_fixed_cublas(stack.capability)
    kept, other = (13, 12) if needs_13 else (12, 13)
    rest = plan(replace(stack, cuda_major=kept), release)
    if not rest.commands:
        return rest
    surplus = _plugin(other)
    # The two cuDNN wheels write the same files, so removing one takes the other's along.
    if f"nvidia-cudnn-cu{other}" in installed and "torch" not in installed:
        surplus += [name for name in installed if name.startswith("nvidia-cudnn-cu")]
    return replace(rest, commands=[remove(stack, *surplus), *rest.commands])


def _with_extra(stack: Stack, extra: str, release: Version | None, first: str) -> Plan:
    bounds = nvidia.cudnn_ceiling(stack) if extra == "cuda12" else []
    bounds += [nvidia.FIXED_CUBLAS] * versions.needs_fixed_cublas(stack.capability)
    if release is None and below(stack.python, OLDEST_PYTHON):
        commands = new_environment(stack, NEW_PYTHON, f"jax[{extra}]", *bounds)
        return Plan(commands, ["newest", "python"])
    if release is None:
        # An older JAX has no such extra, and the installer would leave it as it is.
        floor = f">={first}" if first in (FIRST_FOR_BLACKWELL, FIRST["cuda13"]) else ""
        return Plan([install(stack, f"jax[{extra}]{floor}", *bounds)], ["kept"])
    chosen = first if below(release, first) else SUCCESSORS.get(str(release), str(release))
    if extra != "tpu":
        bounds += [bound for until, bound in CEILINGS if below(chosen, until)]
    wanted = (f"jax[{extra}]=={chosen}", *bounds)
    if chosen == str(release):
        return Plan([install(stack, *wanted)], release=chosen)
    if not releases.has_python("jax", chosen, stack.python):
        version = releases.newest_python("jax", chosen)
        return Plan(new_environment(stack, version, *wanted), ["other_release", "python"], chosen)
    return Plan([install(stack, *wanted)], ["other_release"], chosen)


def last_before(gone: str) -> Version | None:
    """The newest release below this one that can still be installed with a plugin."""
    return max((each for each in offered_releases() if below(each, gone)), default=None)


def offered_releases() -> list[Version]:
    offered = [*BEFORE_THE_TABLE, *(each.release for each in releases.wheels_of("jax"))]
    return list(map(Version, offered))


def without_plugins(stack: Stack) -> str:
    """Where it is not known what is installed, a clean start ends every kind of mixture."""
    return remove(stack, "jaxlib", *_plugin(12), *_plugin(13))
