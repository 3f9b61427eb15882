"""Changing a package while the framework keeps its release.

What compiles kernels and extensions, and is no Python package.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from packaging.version import Version

from logdoctor.data import releases, versions
from logdoctor.data.profiles import FRAMEWORKS, FrameworkProfile
from logdoctor.data.releases import Extension
from logdoctor.data.versions import at_least, below
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import installers
from logdoctor.fixes.planner.installers import (
    Plan,
    conda,
    install,
    python,
    rebuild,
    remove,
    with_uv,
)

PRINT_TENSORFLOW_SERIES = "import tensorflow as tf; print(tf.__version__[:4])"
MAIN_PACKAGES = {"jax": "jax", "tensorflow": "tensorflow", "pytorch": "torch"}


def matching_build(stack: Stack, extension: Extension) -> Plan:
    """A build of it that suits the installed framework, which stays as it is."""
    name = extension.package
    if extension.kind == "compiled":
        return Plan([rebuild(stack, name)], ["compiles"])
    if extension.kind == "python":
        return upgraded(stack, name)
    if extension.kind == "same_series":
        return _tensorflow_series(stack, name)
    pins, notes = _pins(stack, [FRAMEWORKS["pytorch"]])
    if _release(stack, FRAMEWORKS["pytorch"]) is None:
        return Plan([install(stack, name, *pins)], [*notes, "pair_unknown"])
    if stack.cuda is None:
        return Plan([installers.upgrade(stack, name, *pins)])
    options = [f"--torch-backend=cu{stack.cuda.replace('.', '')}", f"--reinstall-package {name}"]
    return Plan(with_uv(stack, name, *pins, options=options))


def upgraded(stack: Stack, requirement: str) -> Plan:
    """The newest release that the installed frameworks allow."""
    pins, notes = _pins(stack, _present(stack) or FRAMEWORKS.values())
    return Plan([installers.upgrade(stack, requirement, *pins)], notes)


def resolved(stack: Stack, packages: Sequence[str]) -> Plan:
    """Asking for installed packages again makes the installer meet their requirements."""
    pins, notes = _pins(stack, _present(stack))
    unpinned = [name for name in packages if not any(p.startswith(f"{name}==") for p in pins)]
    return Plan([install(stack, *unpinned, *pins)], notes)


def bounded(stack: Stack, *bounds: str) -> Plan:
    """Pins the framework, so that the installer refuses a bound that would break it."""
    pins, notes = _pins(stack, [stack.framework] if stack.framework else FRAMEWORKS.values())
    # With no pins, nothing changes the framework: it is no dependency of these packages.
    plan = Plan([install(stack, *bounds, *pins)], notes if pins else [])
    breaks_another = any(
        releases.rules_out(each.id, _release(stack, each), bound)
        for each in _present(stack)
        for bound in bounds
    )
    return plan.noting("breaks_another" if breaks_another else None)


def is_ruled_out(stack: Stack, bound: str) -> bool:
    """Whether the job's framework is known not to work with it."""
    framework = stack.framework
    return framework is not None and releases.rules_out(framework.id, stack.release, bound)


def numpy_1(stack: Stack) -> Plan:
    """A JAX that is too old for NumPy 2 may be too old for the SciPy that came with it, too."""
    is_older = stack.runs("jax") and versions.below(stack.release, "0.4.24")
    return bounded(stack, "numpy<2", *["scipy<1.13"] * is_older)


def _tensorflow_series(stack: Stack, name: str) -> Plan:
    """With its dependencies, it could replace the installed TensorFlow."""
    release = _release(stack, FRAMEWORKS["tensorflow"])
    asked = f"$({python(stack)} -c '{PRINT_TENSORFLOW_SERIES}')"
    series = versions.series_of(str(release)) if release else asked
    return Plan([install(stack, f"{name}=={series}.*", options=["--no-deps"])])


def _present(stack: Stack) -> list[FrameworkProfile]:
    shown = (stack.framework, *stack.side_frameworks)
    return [each for each in FRAMEWORKS.values() if each in shown or _installed(stack, each)]


def _installed(stack: Stack, framework: FrameworkProfile) -> dict[str, Version]:
    """Exact versions: `==2.5.0` would replace a nightly or a vendor's 2.5.0a0."""
    listed = {
        name: Version(stack.packages[name])
        for name in sorted(framework.packages)
        if versions.release(stack.packages.get(name))
    }
    if not listed and framework == stack.framework and stack.release:
        return {framework.packages[0]: stack.release}
    return listed


def _release(stack: Stack, framework: FrameworkProfile) -> Version | None:
    installed = _installed(stack, framework).values()
    return min((Version(each.base_version) for each in installed), default=None)


def _pins(stack: Stack, frameworks: Iterable[FrameworkProfile]) -> tuple[list[str], list[str]]:
    """The requirements that keep these frameworks as they are, and the plan's notes on them."""
    pins: list[str] = []
    unknown: list[str] = []
    for framework in frameworks:
        installed = _installed(stack, framework)
        pins += [f"{name}=={version.public}" for name, version in installed.items()]
        unknown += [] if installed else [MAIN_PACKAGES[framework.id]]
    if not unknown:
        return pins, []
    if stack.system == "windows":  # which has no grep
        return pins, ["unpinned"]
    return [*pins, installers.installed_versions(stack, unknown)], ["pinned"]


# By tool: its package in Debian and Ubuntu, and on conda-forge. A conda Python has its headers.
SYSTEM_TOOLS = {
    "compiler": ("build-essential", "cxx-compiler"),
    "headers": ("python{python}-dev", None),
}
LAST_DEVELOPMENT_KIT = "11.7"  # conda-forge has no compiler between that and CUDA 12


def system_tool(stack: Stack, tool: str) -> list[str]:
    debian, conda_forge = SYSTEM_TOOLS[tool]
    if stack.system in ("windows", "macos"):
        return []
    if stack.installer == "conda" and conda_forge:
        return [conda(conda_forge)]
    return [f"sudo apt-get install {debian.format(python=stack.python or 3)}"]


def toolkit(stack: Stack, cuda: str | None) -> Plan:
    """nvcc and its headers, without root. The minor version may differ from the framework's."""
    if cuda is None or below(cuda, "11") or stack.system == "windows":
        return Plan(cuda=cuda)
    if at_least(cuda, "12"):
        wanted = [f"cuda-nvcc={cuda}", "cuda-libraries-dev"]
    elif at_least(LAST_DEVELOPMENT_KIT, cuda):
        wanted = [f"cudatoolkit-dev={LAST_DEVELOPMENT_KIT}"]
    else:
        return Plan(cuda=cuda)
    commands = [conda(*wanted), 'export CUDA_HOME="$CONDA_PREFIX"']
    return Plan(commands, cuda=cuda).noting(None if stack.installer == "conda" else "needs_conda")


def host_compiler(stack: Stack, gcc: int) -> list[str]:
    if stack.installer == "conda":
        return [conda(f"gxx_linux-64={gcc}")]
    names = f"CC=gcc-{gcc} CXX=g++-{gcc} CUDAHOSTCXX=g++-{gcc}"
    return [f"sudo apt-get install g++-{gcc}", f"export {names}"]


def triton(stack: Stack) -> list[str]:
    """Triton 3.2 goes with PyTorch 2.6, and each later pair is one higher in both."""
    if stack.system != "windows":
        return [install(stack, "triton")]
    release = stack.release
    is_paired = release is not None and at_least(release, "2.6") and below(release, "2.11")
    series = f"==3.{release.minor - 4}.*" if release and is_paired else ""
    return [install(stack, f"triton-windows{series}")]


def onnxruntime_gpu(stack: Stack) -> list[str]:
    """The two packages share their files, so both go first. 1.26 is the last for CUDA 12."""
    takes_13 = stack.cuda_major == 13
    wanted = "onnxruntime-gpu[cuda,cudnn]" + (">=1.27" if takes_13 else "<1.27")
    return [remove(stack, "onnxruntime", "onnxruntime-gpu"), install(stack, wanted)]


def bundled_triton(stack: Stack) -> list[str]:
    """On Linux, asking for the installed PyTorch again brings back the one that it pins."""
    if stack.system == "windows":
        return [remove(stack, "triton", "triton-windows"), *triton(stack)]
    return [remove(stack, "triton"), install(stack, "torch")]
