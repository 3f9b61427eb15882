"""Plan changes to other packages and build tools, keeping the framework's release."""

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

# chr(46) is a dot. The code has no quotes, because it is already inside both kinds.
PRINT_TENSORFLOW_SERIES = (
    "import tensorflow as tf; print(*tf.__version__.split(chr(46))[:2], sep=chr(46))"
)
MAIN_PACKAGES = {"jax": "jax", "tensorflow": "tensorflow", "pytorch": "torch"}
# By tool: its package in Debian and Ubuntu, and on conda-forge. A conda Python has its headers.
SYSTEM_TOOLS = {
    "compiler": ("build-essential", "cxx-compiler"),
    "headers": ("python{python}-dev", None),
}
LAST_CUDATOOLKIT_DEV = "11.7"  # conda-forge has no compiler between that and CUDA 12


def matching_build(stack: Stack, extension: Extension) -> Plan:
    """Install a build of the extension that suits the installed framework."""
    name = extension.package
    if extension.kind == "compiled":
        return Plan([rebuild(stack, name)], ["compiles"])
    if extension.kind == "python":
        return upgrade_package(stack, name)
    if extension.kind == "same_series":
        return _tensorflow_series(stack, name)
    pins, notes = _pins(stack, [FRAMEWORKS["pytorch"]])
    if _release(stack, FRAMEWORKS["pytorch"]) is None:
        return Plan([install(stack, name, *pins)], [*notes, "pair_unknown"])
    if stack.cuda is None:
        return Plan([installers.upgrade(stack, name, *pins)])
    options = [f"--torch-backend=cu{stack.cuda.replace('.', '')}", f"--reinstall-package {name}"]
    return Plan(with_uv(stack, name, *pins, options=options))


def upgrade_package(stack: Stack, requirement: str) -> Plan:
    """Upgrade a package to the newest release that the installed frameworks allow."""
    pins, notes = _pins(stack, _present_frameworks(stack) or FRAMEWORKS.values())
    return Plan([installers.upgrade(stack, requirement, *pins)], notes)


def satisfy_requirements(stack: Stack, packages: Sequence[str]) -> Plan:
    """Ask for installed packages again, which makes the installer meet their requirements."""
    pins, notes = _pins(stack, _present_frameworks(stack))
    unpinned = [name for name in packages if not any(p.startswith(f"{name}==") for p in pins)]
    return Plan([install(stack, *unpinned, *pins)], notes)


def install_within_bounds(stack: Stack, *bounds: str) -> Plan:
    """Install within these bounds. Pinning the framework makes one that would break it fail."""
    pins, notes = _pins(stack, [stack.framework] if stack.framework else FRAMEWORKS.values())
    # With no pins, nothing changes the framework: these packages do not depend on it.
    plan = Plan([install(stack, *bounds, *pins)], notes if pins else [])
    breaks_another = any(
        releases.rules_out(framework.id, _release(stack, framework), bound)
        for framework in _present_frameworks(stack)
        for bound in bounds
    )
    return plan.with_notes("breaks_another" if breaks_another else None)


def is_ruled_out(stack: Stack, bound: str) -> bool:
    """Return True if the job's framework is known not to work with this bound."""
    framework = stack.framework
    return framework is not None and releases.rules_out(framework.id, stack.release, bound)


def numpy_1(stack: Stack) -> Plan:
    """Downgrade to NumPy 1, and SciPy too for a JAX that cannot use the newer one."""
    if stack.runs("jax") and below(stack.release, "0.4.24"):
        return install_within_bounds(stack, "numpy<2", "scipy<1.13")
    return install_within_bounds(stack, "numpy<2")


def system_tool(stack: Stack, tool: str) -> list[str]:
    debian, conda_forge = SYSTEM_TOOLS[tool]
    if stack.system in ("windows", "macos"):
        return []
    if stack.installer == "conda" and conda_forge:
        return [conda(conda_forge)]
    return [f"sudo apt-get install {debian.format(python=stack.python or 3)}"]


def install_cuda_toolkit(stack: Stack, cuda: str | None) -> Plan:
    """Install nvcc and its headers without root. The minor version may differ from `cuda`.

    The plan has no commands on Windows, or if `cuda` is unknown or not on conda-forge.
    """
    if cuda is None or below(cuda, "11") or stack.system == "windows":
        return Plan(cuda=cuda)
    if at_least(cuda, "12"):
        wanted = [f"cuda-nvcc={cuda}", "cuda-libraries-dev"]
    elif at_least(LAST_CUDATOOLKIT_DEV, cuda):
        wanted = [f"cudatoolkit-dev={LAST_CUDATOOLKIT_DEV}"]
    else:
        return Plan(cuda=cuda)
    commands = [conda(*wanted), 'export CUDA_HOME="$CONDA_PREFIX"']
    return Plan(commands, cuda=cuda).with_notes(
        None if stack.installer == "conda" else "needs_conda"
    )


def host_compiler(stack: Stack, gcc: int) -> list[str]:
    if stack.installer == "conda":
        return [conda(f"gxx_linux-64={gcc}")]
    names = f"CC=gcc-{gcc} CXX=g++-{gcc} CUDAHOSTCXX=g++-{gcc}"
    return [f"sudo apt-get install g++-{gcc}", f"export {names}"]


def triton(stack: Stack) -> list[str]:
    """Install Triton. 3.2 goes with PyTorch 2.6, 3.3 with 2.7, and so on."""
    if stack.system != "windows":
        return [install(stack, "triton")]
    release = stack.release
    is_paired = release is not None and at_least(release, "2.6") and below(release, "2.11")
    series = f"==3.{release.minor - 4}.*" if release and is_paired else ""
    return [install(stack, f"triton-windows{series}")]


def onnxruntime_gpu(stack: Stack) -> list[str]:
    """Remove both builds first, since they share files. 1.26 is the last for CUDA 12."""
    takes_13 = stack.cuda_major == 13
    wanted = "onnxruntime-gpu[cuda,cudnn]" + (">=1.27" if takes_13 else "<1.27")
    return [remove(stack, "onnxruntime", "onnxruntime-gpu"), install(stack, wanted)]


def bundled_triton(stack: Stack) -> list[str]:
    """Restore the Triton that PyTorch pins. On Linux, asking for PyTorch again does that."""
    if stack.system == "windows":
        return [remove(stack, "triton", "triton-windows"), *triton(stack)]
    return [remove(stack, "triton"), install(stack, "torch")]


def _tensorflow_series(stack: Stack, name: str) -> Plan:
    """Match TensorFlow's series. Skip dependencies, which could replace TensorFlow itself."""
    release = _release(stack, FRAMEWORKS["tensorflow"])
    asked = f"$({python(stack)} -c '{PRINT_TENSORFLOW_SERIES}')"
    series = versions.series_of(str(release)) if release else asked
    return Plan([install(stack, f"{name}=={series}.*", options=["--no-deps"])])


def _present_frameworks(stack: Stack) -> list[FrameworkProfile]:
    shown = (stack.framework, *stack.secondary_frameworks)
    return [
        framework
        for framework in FRAMEWORKS.values()
        if framework in shown or _installed(stack, framework)
    ]


def _installed(stack: Stack, framework: FrameworkProfile) -> dict[str, Version]:
    """Return exact versions, because `==2.5.0` would replace a nightly or a vendor's 2.5.0a0."""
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
    return min((Version(version.base_version) for version in installed), default=None)


def _pins(stack: Stack, frameworks: Iterable[FrameworkProfile]) -> tuple[list[str], list[str]]:
    """Return the requirements that keep these frameworks unchanged, and notes for the plan."""
    pins: list[str] = []
    unknown: list[str] = []
    for framework in frameworks:
        installed = _installed(stack, framework)
        pins += [f"{name}=={version.public}" for name, version in installed.items()]
        if not installed:
            unknown.append(MAIN_PACKAGES[framework.id])
    if not unknown:
        return pins, []
    if stack.system == "windows":  # which has no grep
        return pins, ["unpinned"]
    return [*pins, installers.installed_versions(stack, unknown)], ["pinned"]
