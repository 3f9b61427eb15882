"""Plan the installation of the PyTorch build that suits the job's GPU and driver."""

from __future__ import annotations

from dataclasses import replace

from packaging.version import Version

from logdoctor.data import releases, versions
from logdoctor.data.packages import parse_requirement
from logdoctor.data.versions import at_least, below, major_of
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import nvidia
from logdoctor.fixes.planner.installers import (
    NEW_ENVIRONMENT_PYTHON,
    Plan,
    conda,
    install,
    new_environment,
    python,
    upgrade,
    with_uv,
)
from logdoctor.fixes.planner.torch_index import FIRST_PYTHON_WITH_UV, guarded_install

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
LAST_FOR_KEPLER = "11.8"  # it has code for the K80, but for no earlier GPU
K80 = "3.7"
ADA, FIRST_CUDA_FOR_ADA = "8.9", "11.8"  # earlier builds start on it, but cuFFT and NVRTC fail
FIRST_FOR_NUMPY_2, FIRST_TORCHVISION_FOR_NUMPY_2 = "2.3", "0.18"
# A program that ran on an earlier release than this often fails on the newest.
FIRST_RECENT_RELEASE = "2.5"
FIRST_TORCHAUDIO_WITHOUT_PIN = "2.11"
PYTHON_FOR_OLD_RELEASES = "3.10"
FIRST_CUDA_FOR_BLACKWELL = "12.8"
# chr(43) is the plus sign before the build's name. The code is already inside both kinds of quotes.
PRINT_RELEASE = "import torch; print(torch.__version__.split(chr(43))[0])"


def plan(stack: Stack, release: Version | None) -> Plan:
    if stack.is_on("tpu"):
        return Plan([install(stack, "torch_xla[tpu]")], ["kept"])
    if stack.is_on("metal") or stack.system == "macos":
        return Plan(notes=["torch_macos"])
    if versions.needs_patched_cublas(stack.capability):
        return _with_patched_cublas(stack, release)
    if stack.is_from_conda and release and _best_cuda(stack, str(release)):
        return Plan([conda(f"pytorch-gpu={release}")])
    is_old = stack.era_of("pytorch").is_before(FIRST_RECENT_RELEASE)
    if release is None and not (is_old or stack.capability or stack.driver_cuda):
        return Plan(_reinstall(stack, "torch", "auto"), ["torch_auto", *_companion_notes(stack)])
    if release is None and stack.driver_cuda is None:  # the build that more drivers can run
        stack = replace(stack, driver_cuda="12")
    if below(stack.python, FIRST_PYTHON_WITH_UV):
        return _for_old_python(stack, release)
    chosen, cuda = _choose_build(stack, release)
    if chosen is None or cuda is None:
        return _in_new_environment(stack, release, NEW_ENVIRONMENT_PYTHON)
    if release is None:
        notes = ["torch_nearest" if is_old else "torch_newest"]
    else:
        notes = [] if chosen == str(release) else ["other_release"]
    pin = f"torch=={chosen}" if release or is_old else "torch"
    commands = _reinstall(stack, pin, backend_of(cuda), *_numpy_bound(stack, chosen))
    return Plan(commands, [*notes, *_companion_notes(stack)], chosen, cuda)


def _reinstall(stack: Stack, torch: str, backend: str | None, *bounds: str) -> list[str]:
    """Install PyTorch and its companions. Another build of the same version counts as installed."""
    companions = _companions(stack, torch.partition("==")[2] or None)
    names = ["torch", *(parse_requirement(companion).name for companion in companions)]
    options = [f"--torch-backend={backend}"] if backend else []
    options += (f"--reinstall-package {name}" for name in names)
    return with_uv(stack, torch, *companions, *bounds, options=options)


def _companions(stack: Stack, release: str | None) -> list[str]:
    """Return the packages that have to change with PyTorch. Most jobs have torchvision."""
    if "torchaudio" not in stack.packages:
        return ["torchvision"]
    return ["torchvision", torchaudio_for(release)]


def torchaudio_for(release: str | None) -> str:
    """Later releases do not require PyTorch, so an installer would put them beside any."""
    is_pinning = below(release, FIRST_TORCHAUDIO_WITHOUT_PIN)
    return f"torchaudio<{FIRST_TORCHAUDIO_WITHOUT_PIN}" if is_pinning else "torchaudio"


def _companion_notes(stack: Stack) -> list[str]:
    return [] if "torch" in stack.packages else ["torchaudio_unknown"]


def _numpy_bound(stack: Stack, release: str) -> list[str]:
    has_numpy_2 = not below(stack.python, "3.9")
    return ["numpy<2"] if has_numpy_2 and below(release, FIRST_FOR_NUMPY_2) else []


def backend_of(cuda: str) -> str:
    return f"cu{cuda.replace('.', '')}"


def _choose_build(stack: Stack, release: Version | None) -> tuple[str | None, str | None]:
    """Return the nearest release that has a build for this machine, and that build's CUDA."""
    builds = ((chosen, _best_cuda(stack, chosen)) for chosen in _nearest_first(stack, release))
    return next(((chosen, cuda) for chosen, cuda in builds if cuda), (None, None))


def _for_old_python(stack: Stack, release: Version | None) -> Plan:
    """uv does not run on this Python, so only the default build for Linux installs in place."""
    offered = [
        wheel
        for wheel in releases.wheels_of("pytorch")
        if releases.supports_python("pytorch", wheel.release, stack.python)
        if _fits(stack, wheel.cuda)
    ]
    if not offered or stack.system == "windows":
        return _in_new_environment(stack, release, PYTHON_FOR_OLD_RELEASES)
    wheel = offered[-1]
    wanted = (f"torch=={wheel.release}", *_companions(stack, wheel.release))
    may_be_installed = stack.era_of("pytorch").includes(wheel.release) and not stack.capability
    command = install(stack, *wanted, options=["--force-reinstall"] if may_be_installed else [])
    return Plan([command], ["torch_nearest", *_companion_notes(stack)], wheel.release, wheel.cuda)


def _in_new_environment(stack: Stack, release: Version | None, python: str) -> Plan:
    """Install a build that the job's Python cannot have."""
    if release and not releases.supports_python("pytorch", str(release), python):
        release = None
    fresh = replace(stack, python=python, installer="uv", interpreter=None)
    chosen, cuda = _choose_build(fresh, release)
    if chosen is None or cuda is None:
        return Plan(notes=["torch_none"])
    wanted = (f"torch=={chosen}", *_companions(stack, chosen), *_numpy_bound(fresh, chosen))
    commands = new_environment(fresh, python, f"--torch-backend={backend_of(cuda)}", *wanted)
    return Plan(commands, ["torch_nearest", "python"], chosen, cuda)


def torch_within(stack: Stack, bound: str) -> Plan:
    """Apply a bound on torch or torchvision. Both move, since torchvision pins torch."""
    other = "torch" if bound.startswith("torchvision") else "torchvision"
    requirement = parse_requirement(bound)
    first = FIRST_TORCHVISION_FOR_NUMPY_2 if other == "torch" else FIRST_FOR_NUMPY_2
    is_old = any(
        limit.operator == "<" and at_least(first, limit.version) for limit in requirement.specifier
    )
    numpy = ["numpy<2"] if is_old and not below(stack.python, "3.9") else []
    wanted = [bound, other, *numpy]
    moved = guarded_install(stack, wanted) or Plan([install(stack, *wanted)])
    return moved.with_notes("torch_moves" if moved.commands else None)


def upgrade_torch(stack: Stack, requirement: str) -> Plan:
    """Upgrade PyTorch. torchvision moves too, since it pins torch."""
    wanted = [requirement, "torchvision"]
    moved = guarded_install(stack, wanted, upgrade=True) or Plan([upgrade(stack, *wanted)])
    return moved.with_notes("torch_moves" if moved.commands else None)


def torch_for_toolkit(stack: Stack, built_for: str, toolkit: str) -> Plan | None:
    """Keep PyTorch's release, and install its build for the toolkit's major version of CUDA.

    Return None unless that build exists, and is sure to run wherever the installed one does.
    """
    is_driver_new_enough = bool(stack.driver_cuda) or below(toolkit, built_for)
    is_gpu_covered = bool(stack.capability) or below(built_for, FIRST_CUDA_FOR_BLACKWELL)
    if not (is_driver_new_enough and is_gpu_covered) or below(stack.python, FIRST_PYTHON_WITH_UV):
        return None
    release = stack.release if stack.runs("pytorch") else None
    if release:
        possible = [builds for first, builds in CUDA_BUILDS.items() if at_least(release, first)]
        possible, pin = possible[-1:], f"torch=={release.base_version}"
    elif stack.system == "windows":
        return None
    else:
        possible = [builds for builds in CUDA_BUILDS.values() if built_for in builds]
        pin = f"torch==$({python(stack)} -c '{PRINT_RELEASE}')"
    common = [
        cuda
        for builds in possible[:1]
        for cuda in builds
        if all(cuda in others for others in possible)
        if major_of(cuda) == major_of(toolkit) and _fits(stack, cuda)
    ]
    if not common:
        return None
    commands = _reinstall(stack, pin, backend_of(common[-1]))
    return Plan(commands, _companion_notes(stack), cuda=common[-1])


def _with_patched_cublas(stack: Stack, release: Version | None) -> Plan:
    """Choose a release whose default wheel has the patched cuBLAS, since PyTorch pins cuBLAS."""
    if below(stack.driver_cuda, "13") or stack.is_from_conda:
        return nvidia.patched_cublas_unavailable(stack)
    offered = releases.wheels_of("pytorch")
    fixed = [wheel for wheel in offered if at_least(wheel.cuda, versions.FIRST_PATCHED_CUBLAS)]
    chosen = str(release) if at_least(release, fixed[0].release) else fixed[0].release
    notes = ["fixed_cublas"] if chosen == str(release) else ["other_release", "fixed_cublas"]
    if releases.supports_python("pytorch", chosen, stack.python):
        backend = backend_of("13.0") if stack.system == "windows" else None
        commands = _reinstall(stack, f"torch=={chosen}", backend)
        return Plan(commands, [*notes, *_companion_notes(stack)], chosen, "13")
    wanted = (f"torch=={chosen}", *_companions(stack, chosen))
    return Plan(
        new_environment(stack, NEW_ENVIRONMENT_PYTHON, *wanted), [*notes, "python"], chosen, "13"
    )


def _nearest_first(stack: Stack, release: Version | None) -> list[str]:
    """List the installed release, then later ones, then earlier ones.

    For an unknown release, begin at the newest that the log allows, unless it is a recent one.
    """
    offered = [
        wheel.release
        for wheel in releases.wheels_of("pytorch")
        if releases.supports_python("pytorch", wheel.release, stack.python)
    ]
    if at_least(stack.python, "3.11"):  # the torchvision of PyTorch 1.13 has no wheel for it
        offered = [other for other in offered if at_least(other, "2")]
    if release is None:
        era = stack.era_of("pytorch")
        if not era.is_before(FIRST_RECENT_RELEASE):
            return offered[::-1]
        last_patches = list({versions.series_of(other): other for other in offered}.values())
        later = [other for other in last_patches if era.is_before(other)]
        return [*(other for other in reversed(last_patches) if other not in later), *later]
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
    if stack.capability == K80 and below(LAST_FOR_KEPLER, cuda):
        return False
    if stack.capability == ADA and below(cuda, FIRST_CUDA_FOR_ADA):
        return False
    runs_on_driver = not below(stack.driver_cuda, str(major_of(cuda)))
    return runs_on_driver and at_least(cuda, versions.min_cuda_to_run(stack.capability) or "0")
