"""Choose a build that has code for the GPU. If the log does not name the GPU, assume the usual."""

from dataclasses import replace
from typing import NamedTuple

from logdoctor.analysis import attribution
from logdoctor.data import versions
from logdoctor.data.profiles import RUNTIMES
from logdoctor.data.releases import EXTENSIONS
from logdoctor.environment.stack import Stack
from logdoctor.sdk import Advice, Case, events, planner, remedies


class Guess(NamedTuple):
    """A kind of GPU that the job may have."""

    capability: str | None  # None leaves the choice to the installer, which asks the driver
    assumption: str


AMPERE = Guess("8.6", "the GPU is an RTX 30 or 40 series, an A100 or another of that age")
HOPPER = Guess("9.0", "the GPU is an RTX 30 or 40 series, an A100 or an H100")
BLACKWELL = Guess("12.0", "the GPU is an RTX 50 series")
NEWER = Guess(None, "the GPU is newer than this build, which is the usual case")
DROPPED = Guess("6.1", "the GPU is a GTX 10 series, a P100, a V100 or another from before 2018")
BEYOND_CUDA_10 = Guess("8.6", "this is TensorFlow 2.3 or earlier, which lacks code for many GPUs")
# These have kernels of their own, and are compiled from their repositories.
BUILT_FROM_SOURCE = (
    "MinkowskiEngine",
    "apex",
    "detectron2",
    "diff_gaussian_rasterization",
    "maskrcnn_benchmark",
    "pointnet2_ops",
    "pytorch3d",
    "tinycudann",
)
FIRST_JAX_FOR_BLACKWELL = "0.6"
FIRST_PYTORCH_WITHOUT_PASCAL = "2.8"  # its default build, which also has code for Blackwell


def fixes_for_gpu(
    case: Case, notices: list[events.ArchitectureUnsupported], errors: list[events.Event]
) -> list[Advice | None]:
    stack = remedies.likeliest_stack(case)
    caller = attribution.caller_of(case, errors[0]) if errors and not notices else None
    extension = EXTENSIONS.get(caller or "")
    if extension and extension.kind == "compiled":
        return [remedies.rebuild_for_gpu(case, caller)]
    if caller in BUILT_FROM_SOURCE:
        return [remedies.rebuild_for_gpu(case)]
    if stack.runtime and not (stack.runtime.needs_framework or notices):
        return [_runtime_build(stack)]
    if stack.runtime and stack.server and not notices:
        return [_server_build(stack)]
    if stack.runs("tensorflow") and stack.era.is_before("2.0") and not _is_old_gpu(stack):
        return [Advice("tensorflow_1", "align-versions"), _assuming(_for_cuda_10(stack), AMPERE)]
    if stack.runs("jax"):
        return _for_jax(case, stack, was_warned=bool(notices) or case.is_preflight)
    if stack.capability:
        return [_build(stack)]
    if stack.runs("tensorflow"):
        if stack.era.is_from("2.4") or case.cuda("INVALID_HANDLE", "INVALID_PTX"):
            return [_assuming(stack, BLACKWELL)]
        guess = BEYOND_CUDA_10 if case.cuda("INVALID_IMAGE") else AMPERE
        return [_assuming(_for_cuda_10(stack), guess)]
    return [_assuming(stack, guess) for guess in _guesses_for_pytorch(case, stack)]


def architecture_mismatches(case: Case) -> list[events.Event]:
    """Return the failures of a library that finds the GPU too old."""
    handles = [e for e in case.all(events.HandleFailed) if e.status == "ARCH_MISMATCH"]
    return [*handles, *case.library("ARCH_MISMATCH")]


def _guesses_for_pytorch(case: Case, stack: Stack) -> list[Guess]:
    """Return the likeliest GPUs for this release to lack, the likelier first."""
    if stack.era.is_before("2.1"):
        return [AMPERE if versions.below(stack.python, "3.8") else HOPPER, BLACKWELL]
    has_blackwell = stack.era.is_from(FIRST_PYTORCH_WITHOUT_PASCAL) and stack.cuda != "12.6"
    if has_blackwell or architecture_mismatches(case):
        return [DROPPED, BLACKWELL]
    if versions.below(stack.driver_cuda, "12.8"):  # too old a driver for Blackwell
        return [HOPPER, DROPPED]
    return [BLACKWELL if stack.release or stack.driver_cuda else NEWER, DROPPED]


def _for_jax(case: Case, stack: Stack, *, was_warned: bool) -> list[Advice | None]:
    """XLA compiles for the GPU that it finds, so a driver older than ptxas is the usual reason."""
    if was_warned:
        return [_build(stack) if stack.capability else _assuming(stack, BLACKWELL)]
    serial = remedies.add_flag(case, "no_linking", "--xla_gpu_force_compilation_parallelism=1")
    if stack.capability:
        return [_build(stack), serial]
    if stack.era.is_from(FIRST_JAX_FOR_BLACKWELL):
        return [_assuming(replace(stack, cuda_major=13), DROPPED), remedies.upgrade_driver()]
    return [remedies.upgrade_driver(), serial, _assuming(stack, BLACKWELL)]


def _assuming(stack: Stack, guess: Guess) -> Advice | None:
    if stack.capability:
        return _build(stack)
    advice = _build(replace(stack, capability=guess.capability))
    return advice and replace(advice, assumption=guess.assumption)


def _build(stack: Stack) -> Advice | None:
    if stack.framework is None:
        return None
    release = versions.release(stack.packages.get("jax")) if stack.runs("jax") else stack.release
    plan = planner.gpu_build(stack, stack.framework, release)
    advice = remedies.planned("build", "align-versions", plan, framework=stack.framework.name)
    return replace(advice, applies_to=[stack.framework.id])


def _for_cuda_10(stack: Stack) -> Stack:
    """Only a TensorFlow that was built for CUDA 10 or earlier lacks code for Ampere."""
    return replace(stack, cuda=stack.cuda or "10.1")


def _is_old_gpu(stack: Stack) -> bool:
    return versions.below(stack.capability, versions.AMPERE)


def _runtime_build(stack: Stack) -> Advice:
    has_wheel = not (
        versions.below(stack.python, "3.10") or versions.at_least(stack.python, "3.14")
    )
    if stack.runtime is RUNTIMES["onnxruntime"] and has_wheel:
        commands = planner.onnxruntime_for_any_gpu(stack)
        return Advice("onnxruntime", "align-versions", commands=commands)
    return Advice("runtime_build", "align-versions")


def _server_build(stack: Stack) -> Advice:
    """A server pins its PyTorch and has kernels of its own, so only the server may change."""
    if stack.runtime is RUNTIMES["sglang"]:
        return Advice("sglang_backend", "fix-code")
    if stack.runtime is RUNTIMES["vllm"] and not _is_old_gpu(stack):
        upgrade = planner.install(stack, "vllm", options=["--upgrade"])
        assumption = "" if stack.capability else NEWER.assumption
        return Advice("newer_vllm", "align-versions", commands=[upgrade], assumption=assumption)
    return Advice("runtime_build", "align-versions")
