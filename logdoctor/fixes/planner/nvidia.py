"""NVIDIA's own packages: the libraries, cuDNN and the compiler."""

from __future__ import annotations

import re
from collections.abc import Sequence

from packaging.version import Version

from logdoctor.data import versions
from logdoctor.data.profiles import RUNTIMES
from logdoctor.data.versions import at_least, below, major_of
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner.installers import Plan, conda, install, python, remove

USUAL_CUDA = 12  # it runs on the widest range of today's drivers and cards
FIRST_CUDA_IN_WHEELS = 11
FIRST_UNSUFFIXED_CUDA = 13  # the packages dropped `-cu12` and the like from their names
ALWAYS_SUFFIXED = ("cudnn", "nccl", "cusparselt")
CUDNN_ON_CONDA_FORGE = ("7.6", "8.0", "8.1", "8.9")
OF_A_FRAMEWORK = ("cuda-runtime", "cublas", "cufft", "curand", "cusolver", "cusparse")
OLD_CUDNN_DLL = re.compile(r"cudnn\w*64_8\.dll")
CUBLAS_DLL = re.compile(r"cublas(?:Lt)?64_(1[1-3])\.dll")
SONAME = re.compile(r"lib(cudnn|cusparseLt|cublas|[A-Za-z]+)[\w-]*\.so\.(\d+)")
# By library: its package, and the CUDA major that each version in a file's name belongs to.
SAME_AS_CUDA = {11: 11, 12: 12, 13: 13}
LIBRARIES: dict[str, tuple[str, dict[int, int]]] = {
    "cublas": ("cublas", SAME_AS_CUDA),
    "cudart": ("cuda-runtime", SAME_AS_CUDA),
    "cudnn": ("cudnn", {}),
    "cufft": ("cufft", {10: 11, 11: 12, 12: 13}),
    "cupti": ("cuda-cupti", SAME_AS_CUDA),
    "curand": ("curand", {}),
    "cusolver": ("cusolver", {12: 13}),
    "cusparse": ("cusparse", {11: 11}),
    "cusparseLt": ("cusparselt", {}),
    "nccl": ("nccl", {}),
    "nvJitLink": ("nvjitlink", {12: 12, 13: 13}),
    "nvrtc": ("cuda-nvrtc", SAME_AS_CUDA),
}
COMPILER_FOR_OLD_JAX = "nvidia-cuda-nvcc-cu12<12.9"  # with a later one, `import jax` raises
FIXED_CUBLAS = f"nvidia-cublas>={versions.FIRST_FIXED_CUBLAS}"
OLD_CUDNN_FOLDER = "cudnn8"
LIST_FOLDERS = (
    'import glob, site; print(*glob.glob(site.getsitepackages()[0] + "/nvidia/*/lib"), sep=":")'
)


def cuda_major(stack: Stack, lowest: int = FIRST_CUDA_IN_WHEELS) -> int:
    """The build's own, unless the GPU or the driver rules it out."""
    by_driver = major_of(stack.driver_cuda)
    by_gpu = major_of(versions.first_cuda(stack.capability)) or 0
    major = max(stack.cuda_major or USUAL_CUDA, by_gpu)
    if versions.is_before_turing(stack.capability):
        major = min(major, USUAL_CUDA)
    return max(lowest, min(major, by_driver or major))


def cublas_package(stack: Stack) -> str:
    return _package("cublas", stack.cuda_major or cuda_major(stack))


def cudnn_package(stack: Stack) -> str:
    return _package("cudnn", max(FIRST_CUDA_IN_WHEELS, stack.cuda_major or cuda_major(stack)))


def cudnn_ceiling(stack: Stack) -> list[str]:
    is_old = versions.is_before_turing(stack.capability)
    return [f"nvidia-cudnn-cu12<{versions.FIRST_CUDNN_FROM_TURING}"] * is_old


def cudnn(stack: Stack, needed: Version) -> Plan:
    """One of the build's major version, and at least its minor one."""
    series = f"{needed.major}.{needed.minor}"
    if _goes_to_conda(stack, series) and (offered := _on_conda_forge(series)):
        return _from_conda(stack, f"cudnn={offered}")
    ceiling = str(needed.major + 1)
    if needed.major == 9 and versions.is_before_turing(stack.capability):
        ceiling = versions.FIRST_CUDNN_FROM_TURING
    if not below(series, ceiling):
        return Plan(notes=["cudnn_beyond_gpu"])
    # Only builds for CUDA 11 want a cuDNN before 8.9, and they do not look in the wheels' folders.
    is_old = below(series, "8.9")
    package = _package("cudnn", 11) if is_old else cudnn_package(stack)
    commands = [install(stack, f"{package}>={series},<{ceiling}")]
    commands += [wheels_on_path(stack)] * (is_old or stack.cuda_major == 11)
    return Plan(commands).noting("old_gpu_cudnn" if "." in ceiling else None)


def libraries(stack: Stack, cuda: str, cudnn: str) -> Plan:
    """For a build that loads whatever the system has."""
    if _goes_to_conda(stack, cudnn) or below(cuda, str(FIRST_CUDA_IN_WHEELS)):
        found = _from_conda(stack, f"cudatoolkit={cuda}", f"cudnn={_on_conda_forge(cudnn)}")
        return Plan(found.commands, found.notes, cuda=cuda, cudnn=cudnn)
    major = major_of(cuda) or USUAL_CUDA
    packages = [_package(name, major) for name in OF_A_FRAMEWORK]
    packages.append(f"{_package('cudnn', major)}>={cudnn},<{Version(cudnn).major + 1}")
    return Plan([install(stack, *packages), wheels_on_path(stack)], cuda=cuda, cudnn=cudnn)


def libraries_for(stack: Stack, files: Sequence[str]) -> Plan | None:
    """The wheels that hold these files. None if no wheel does."""
    if any(OLD_CUDNN_DLL.fullmatch(file) for file in files):
        options = ["--no-deps", f"--target {OLD_CUDNN_FOLDER}"]
        command = install(
            stack, f"{_package('cudnn', min(cuda_major(stack), USUAL_CUDA))}<9", options=options
        )
        return Plan([command], ["old_cudnn", "old_cudnn_on_windows"], cudnn="8")
    if cublas := next(filter(None, map(CUBLAS_DLL.fullmatch, files)), None):
        major = int(cublas[1])
        command = install(stack, _package("cublas", major), _package("cudnn", major))
        return Plan([command], ["wheels_on_windows"], cuda=str(major))
    named = [(each[1], int(each[2])) for each in map(SONAME.search, files) if each]
    named = [(name, number) for name, number in named if name in LIBRARIES]
    majors = [LIBRARIES[name][1].get(number) for name, number in named]
    is_before_wheels = any(
        number < (8 if name == "cudnn" else 11 if LIBRARIES[name][1] is SAME_AS_CUDA else 0)
        for name, number in named
    )
    if not named or is_before_wheels:
        return None
    major = next(filter(None, majors), cuda_major(stack))
    if ("cudnn", 8) in named and stack.runtime is RUNTIMES["ctranslate2"]:
        return Plan([install(stack, "ctranslate2>=4.5"), wheels_on_path(stack)], ["ctranslate2"])
    if ("cudnn", 8) in named:
        return _old_cudnn_apart(stack, min(major, USUAL_CUDA))
    wanted = [LIBRARIES[name][0] for name, _ in named]
    if stack.runtime and not stack.framework:  # the loader stops at the first that is missing
        wanted += [*OF_A_FRAMEWORK, "cudnn"]
    packages = dict.fromkeys(_package(name, major) for name in wanted)
    return Plan([install(stack, *packages), wheels_on_path(stack)], cuda=str(major))


def compiler(stack: Stack, oldest: str | None) -> Plan:
    """ptxas and libdevice."""
    major = max(cuda_major(stack), major_of(oldest) or 0)
    bounds = [f">={oldest}"] if oldest else []
    is_fussy = stack.runs("jax") and below(stack.release, "0.4.36") and major == USUAL_CUDA
    bounds += ["<12.9"] * (is_fussy and not at_least(oldest, "12.9"))
    requirement = _package("cuda-nvcc", major) + ",".join(bounds)
    commands = [install(stack, requirement, options=["--upgrade"])]
    if stack.cuda_major == 11 or (stack.runs("tensorflow") and not at_least(stack.release, "2.15")):
        return Plan([*commands, *_point_to_compiler(stack)], ["compiler_unsought"])
    return Plan(commands)


def fixed_cublas_elsewhere(stack: Stack) -> Plan:
    """For an installation that no wheel can give it to."""
    return Plan(notes=["cublas_driver" if below(stack.driver_cuda, "13") else "cublas_conda"])


def compiler_for_driver(stack: Stack) -> list[str]:
    """Only XLA compiles as it runs, and only within its build's major version."""
    is_same_major = stack.driver_cuda and major_of(stack.driver_cuda) == (
        stack.cuda_major or USUAL_CUDA
    )
    if not (stack.uses_xla and is_same_major):
        return []
    return [install(stack, f"{_package('cuda-nvcc', cuda_major(stack))}=={stack.driver_cuda}.*")]


def newest_libraries(stack: Stack) -> str:
    """JAX gives them only lower bounds, and a newer one can need a newer one of the others."""
    major = 13 if versions.needs_fixed_cublas(stack.capability) else cuda_major(stack)
    wanted = [_package(n, major) for n in ("cublas", "cusolver", "cusparse", "cufft", "nvjitlink")]
    # With cuBLAS 12.9, cuDNN 9 before 9.10 multiplies wrongly on several GPUs.
    if major == stack.cuda_major == USUAL_CUDA and at_least(stack.release, "0.4.29"):
        wanted += cudnn_ceiling(stack) or [f"{_package('cudnn', major)}<10"]
    return install(stack, *wanted, options=["--upgrade"])


def bundled_nccl(stack: Stack) -> list[str]:
    """Asking for the installed PyTorch again brings back what it pins."""
    return [
        remove(stack, *(_package("nccl", major) for major in SAME_AS_CUDA)),
        install(stack, "torch"),
    ]


def older_compiler(stack: Stack) -> Plan:
    return Plan([install(stack, COMPILER_FOR_OLD_JAX)])


def wheels_on_path(stack: Stack) -> str:
    return f"export LD_LIBRARY_PATH=\"$({python(stack)} -c '{LIST_FOLDERS}'):$LD_LIBRARY_PATH\""


def _point_to_compiler(stack: Stack) -> list[str]:
    if stack.system == "windows":
        return []
    folder = "import nvidia.cuda_nvcc as n; print(n.__path__[0])"
    return [
        f"NVCC=\"$({python(stack)} -c '{folder}')\"",
        'export XLA_FLAGS="$XLA_FLAGS --xla_gpu_cuda_data_dir=$NVCC" PATH="$NVCC/bin:$PATH"',
    ]


def _package(library: str, major: int) -> str:
    has_suffix = major < FIRST_UNSUFFIXED_CUDA or library in ALWAYS_SUFFIXED
    return f"nvidia-{library}" + f"-cu{major}" * has_suffix


def _goes_to_conda(stack: Stack, cudnn: str) -> bool:
    if at_least(cudnn, "9"):
        return False
    if stack.system == "windows" or below(cudnn, "8"):
        return True
    return stack.installer == "conda" and below(cudnn, "8.9")


def _on_conda_forge(cudnn: str) -> str | None:
    return next((each for each in CUDNN_ON_CONDA_FORGE if at_least(each, cudnn)), None)


def _from_conda(stack: Stack, *specifications: str) -> Plan:
    on_path = 'export LD_LIBRARY_PATH="$CONDA_PREFIX/lib:$LD_LIBRARY_PATH"'
    commands = [conda(*specifications), *[on_path] * (stack.system != "windows")]
    return Plan(commands).noting(None if stack.installer == "conda" else "needs_conda")


def _old_cudnn_apart(stack: Stack, major: int) -> Plan:
    """In a folder of its own, since it would replace the cuDNN 9 that other packages need."""
    options = ["--no-deps", f"--target {OLD_CUDNN_FOLDER}"]
    on_path = f'export LD_LIBRARY_PATH="$PWD/{OLD_CUDNN_FOLDER}/nvidia/cudnn/lib:$LD_LIBRARY_PATH"'
    requirement = f"{_package('cudnn', major)}<9"
    return Plan([install(stack, requirement, options=options), on_path], ["old_cudnn"], cudnn="8")
