"""Plan the installation of a framework's build for the job's device."""

from __future__ import annotations

from dataclasses import replace

from packaging.version import Version

from logdoctor.data import releases, versions
from logdoctor.data.profiles import FRAMEWORKS, FrameworkProfile
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import jax, pytorch, tensorflow
from logdoctor.fixes.planner.installers import Plan, install

FIRST_JAX_USUALLY_ON_CUDA_12 = "0.4.14"
PLANNERS = {"jax": jax.plan, "tensorflow": tensorflow.plan, "pytorch": pytorch.plan}


def gpu_build(
    stack: Stack, framework: FrameworkProfile, release: Version | None, *, is_clean: bool = False
) -> Plan:
    """Install a framework with the libraries it was built against, at this release if possible.

    `is_clean` means that no JAX plugin is installed when the commands run.
    """
    if stack.is_on("rocm"):
        return Plan(notes=["rocm"])
    if stack.capability in versions.JETSON_CAPABILITIES:
        return Plan(notes=["jetson"])
    has_kepler_build = framework is FRAMEWORKS["pytorch"] and stack.capability == pytorch.K80
    if versions.below(stack.capability, versions.MIN_CAPABILITY) and not has_kepler_build:
        return Plan(notes=["gpu_too_old"])
    if release is None and not is_clean:
        stack = _with_cuda_of_its_era(stack)
    return jax.guard_against_second_plugin(
        stack, PLANNERS[framework.id](stack, release), is_clean=is_clean
    )


def _with_cuda_of_its_era(stack: Stack) -> Stack:
    """Assume the CUDA of the newest release that the log allows, if that is an old one."""
    if stack.runs("jax") and stack.era.is_before(FIRST_JAX_USUALLY_ON_CUDA_12):
        return replace(stack, cuda_major=stack.cuda_major or 11)
    is_old_tensorflow = stack.runs("tensorflow") and stack.era.is_before("2.15")
    if not is_old_tensorflow or stack.cuda:
        return stack
    builds = [
        build.cuda
        for build in versions.BUILDS["tensorflow"]
        if not stack.era.is_before(build.since)
        if stack.cuda_major in (None, versions.major_of(build.cuda))
    ]
    return replace(stack, cuda=builds[-1]) if builds else stack


def install_jax_release(stack: Stack, release: Version) -> Plan:
    """Move jax, jaxlib and the plugin to this release, or to a later one if it has no build."""
    if jax.is_jax_cpu_only(stack):
        return Plan([install(stack, f"jax[cpu]=={release}")], ["jax_moves"], str(release))
    # The index has no builds for CUDA 11, and another framework's CUDA says nothing about JAX's.
    if stack.cuda_major == 11 or not stack.runs("jax"):
        major = 13 if "jax-cuda13-plugin" in stack.packages else None
        stack = replace(
            stack, cuda_major=major, release=stack.release if stack.runs("jax") else None
        )
    plan = jax.remove_cuda_13_plugin_first(stack, gpu_build(stack, FRAMEWORKS["jax"], release))
    notes = [note for note in plan.notes if note != "other_release"]
    if plan.cuda and not (stack.platform or stack.capability or stack.cuda_major):
        notes.append("nvidia_assumed")
    return replace(plan, notes=["jax_moves", *notes]) if plan.release else plan


def downgrade_jax_for_bound(stack: Stack, bound: str) -> Plan | None:
    """Downgrade to the last JAX that allows an upper bound on one of its dependencies.

    Return None if the bound has no `<`, or no such release installs here.
    """
    offered = jax.offered_releases()
    release = max((r for r in offered if not releases.rules_out("jax", r, bound)), default=None)
    if release is None or "<" not in bound:
        return None
    plan = install_jax_release(stack, release)
    if plan.release != str(release):
        return None
    return replace(plan, commands=[*plan.commands, install(stack, bound, f"jax=={release}")])
