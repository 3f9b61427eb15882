"""Plan the installation of what a job compiles with: compilers, headers and Triton."""

from __future__ import annotations

from logdoctor.data.versions import at_least, below
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner.installers import Plan, conda, install, remove

# By tool: its package in Debian and Ubuntu, and on conda-forge. A conda Python has its headers.
SYSTEM_TOOLS = {
    "compiler": ("build-essential", "cxx-compiler"),
    "headers": ("python{python}-dev", None),
}
LAST_CUDATOOLKIT_DEV = "11.7"  # conda-forge has no compiler between that and CUDA 12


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


def onnxruntime_for_any_gpu(stack: Stack) -> list[str]:
    """Install the last release before the wheels left out several GPUs."""
    return [install(stack, "onnxruntime-gpu[cuda,cudnn]==1.22.0")]
