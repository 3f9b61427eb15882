"""Plan the installation of what a job compiles with: compilers, headers and Triton."""

from __future__ import annotations

from collections.abc import Sequence

from packaging.version import Version

from logdoctor.data import packages
from logdoctor.data.versions import at_least, below
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner.installers import (
    Plan,
    conda,
    install,
    installed_versions,
    python,
    remove,
    with_uv,
)

# By tool: its package in Debian and Ubuntu, and on conda-forge. A conda Python has its headers.
SYSTEM_TOOLS = {
    "compiler": ("build-essential", "cxx-compiler"),
    "headers": ("python{python}-dev", None),
}
FIRST_TRITON_FOR_WINDOWS = "3.1"
TRITON_NAMES = {
    "rocm": ("pytorch-triton-rocm", "triton-rocm"),
    "xpu": ("pytorch-triton-xpu", "triton-xpu"),
}
PRINT_PYTORCH_CUDA = "import torch; print(torch.version.cuda)"
LAST_CUDATOOLKIT_DEV = "11.7"  # conda-forge has no compiler between that and CUDA 12


def system_tool(stack: Stack, tool: str) -> list[str]:
    debian, conda_forge = SYSTEM_TOOLS[tool]
    if stack.system in ("windows", "macos"):
        return []
    if stack.installer == "conda" and conda_forge:
        return [conda(conda_forge)]
    return [f"sudo apt-get install {debian.format(python=stack.python or 3)}"]


def install_cuda_toolkit(stack: Stack, cuda: str | None) -> Plan:
    """Install nvcc and its headers without root. If `cuda` is None, ask PyTorch for its version.

    The plan has no commands on Windows, or for a CUDA before 11.
    """
    if cuda is None and stack.may_run("pytorch") and not stack.era_of("pytorch").is_before("2.1"):
        asked = f"$({python(stack)} -c '{PRINT_PYTORCH_CUDA}')"
        command = conda(f"cuda-nvcc={asked}", "cuda-libraries-dev")
    elif cuda is None or below(cuda, "11"):
        return Plan(cuda=cuda)
    elif at_least(cuda, "12"):
        command = conda(f"cuda-nvcc={cuda}", "cuda-libraries-dev")
    elif at_least(LAST_CUDATOOLKIT_DEV, cuda):
        command = conda(f"cudatoolkit-dev={LAST_CUDATOOLKIT_DEV}")
    else:
        command = f"conda install -c nvidia/label/cuda-{cuda}.0 cuda-toolkit"
    if stack.system == "windows":
        return Plan(cuda=cuda)
    plan = Plan([command, 'export CUDA_HOME="$CONDA_PREFIX"'], cuda=cuda)
    return plan.with_notes(None if stack.installer == "conda" else "needs_conda")


def host_compiler(stack: Stack, gcc: int) -> list[str]:
    if stack.installer == "conda":
        return [conda(f"gxx_linux-64={gcc}")]
    names = f"CC=gcc-{gcc} CXX=g++-{gcc} CUDAHOSTCXX=g++-{gcc}"
    return [f"sudo apt-get install g++-{gcc}", f"export {names}"]


def triton(stack: Stack) -> list[str]:
    """Install the Triton that the job's PyTorch requires on Linux."""
    torch = packages.nearest_release("torch", str(stack.release)) if stack.runs("pytorch") else None
    allowed = torch.requirements().get("triton") if torch else None
    if stack.system != "windows":
        # With PyTorch pinned, the installer follows its requirement.
        wanted = (
            [f"triton{allowed}"] if allowed else ["triton", installed_versions(stack, ["torch"])]
        )
        return [install(stack, *wanted)]
    required = Version(next(iter(allowed)).version) if allowed else None
    if required is None or below(required, FIRST_TRITON_FOR_WINDOWS):
        return [install(stack, "triton-windows")]
    # A ceiling, because the port can be a release behind.
    return [install(stack, f"triton-windows<{required.major}.{required.minor + 1}")]


def onnxruntime_gpu(stack: Stack) -> list[str]:
    """Remove both builds first, since they share files. 1.26 is the last for CUDA 12."""
    takes_13 = stack.cuda_major == 13
    wanted = "onnxruntime-gpu[cuda,cudnn]" + (">=1.27" if takes_13 else "<1.27")
    return [remove(stack, "onnxruntime", "onnxruntime-gpu"), install(stack, wanted)]


def bundled_triton(stack: Stack) -> list[str]:
    """Restore the Triton that PyTorch pins. On Linux, asking for PyTorch again does that."""
    if stack.system == "windows":
        return [remove(stack, "triton", "triton-windows"), *triton(stack)]
    if own := _own_triton_names(stack):
        # Removing `triton` deletes the files that they share, and only PyTorch's index has these.
        options = ["--torch-backend=auto", *(f"--reinstall-package={name}" for name in own)]
        return [remove(stack, "triton"), *with_uv(stack, "torch", options=options)]
    return [remove(stack, "triton"), install(stack, "torch")]


def _own_triton_names(stack: Stack) -> Sequence[str]:
    """Return the names that Triton may have, if PyTorch is built for AMD's or Intel's GPUs."""
    build = stack.packages.get("torch", "").partition("+")[2]
    for platform, names in TRITON_NAMES.items():
        if listed := [name for name in names if name in stack.packages]:
            return listed
        if stack.is_on(platform) or build.startswith(platform):
            return names
    return ()


def onnxruntime_for_any_gpu(stack: Stack) -> list[str]:
    """1.20.2 has code for capabilities 5.2 to 8.0, and PTX for later ones. 1.22 left some out."""
    return [install(stack, "onnxruntime-gpu==1.20.2")]
