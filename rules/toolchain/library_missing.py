"""A CUDA, ROCm or TPU library cannot be loaded: find the package that provides it."""

from packaging.version import Version

from logdoctor.data import versions
from logdoctor.data.releases import EXTENSIONS
from logdoctor.fixes.remedies.dependencies import failing_extension
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = (
    "cpu_fallback__libraries",
    "cuda_error",
    "cudnn_reason",
    "library_error",
    "library_missing",
    "machine.packages",
    "tpu_failed__library",
)
APPLIES_TO = ("cuda", "rocm", "tpu")

OPTIONAL = ("nvinfer", "cupti", "libtpu")
SPECIAL_FILES = dict.fromkeys(("libcuda.so", "libcuda.so.1", "nvcuda.dll"), "driver")
SPECIAL_FILES["zlibwapi.dll"] = "zlib"
WSL_DRIVER_FOLDER = "/usr/lib/wsl/lib"
NVIDIA_PREFIXES = ("libcu", "libnv", "libnccl", "cu", "nv", "zlibwapi")
AMD_PREFIXES = ("libamd", "libhsa", "libhip", "libroc", "librccl", "libMIOpen")
SHOW_LIBRARY_NAMES = Advice(
    "name_them",
    "investigate",
    {"TF_CPP_MAX_VLOG_LEVEL": "3"},
    keeps_results=False,
    applies_to=["tensorflow"],
)


def diagnose(case: Case) -> Verdict | None:
    if not case.stack.allows(["cuda"]):
        return _on_another_platform(case)
    if case.is_preflight:
        return _before_run(case)
    missing = [event for event in case.all(events.LibraryMissing) if _is_needed(event)]
    gave_up = [event for event in case.all(events.CpuFallback) if event.form == "libraries"]
    unnamed: list[events.Event] = [
        *case.cuda("SHARED_OBJECT_SYMBOL_NOT_FOUND"),
        *case.library("LOADING_FAILED", "SUBLIBRARY_UNAVAILABLE", "PREREQUISITE_MISSING"),
    ]
    # TensorFlow tries cudart on import, on any machine, and says itself to ignore the failure.
    is_import_probe = all(
        event.form == "probed" and "cudart" in (event.file or "") for event in missing
    )
    is_expected = (
        any(event.form == "cudart" for event in case.all(events.Noise)) and not case.has_gpu
    )
    if not (gave_up or unnamed) and (not missing or (is_import_probe and is_expected)):
        return None
    is_optional = all(event.form == "probed" for event in missing) and not (unnamed or case.has_gpu)
    files = list(dict.fromkeys(event.file for event in missing if event.file))
    is_vague = any(event.form == "jax" for event in missing)
    clear = remedies.clear_library_path(case) if is_vague else None
    is_survived = is_optional or (case.hid_gpu_on_purpose and not case.story.has_failed)
    # cuSPARSE is the first library that JAX loads, and a system's nvJitLink breaks it.
    if "cuSPARSE" in files:
        fixes = [clear, _install(case, missing)]
    else:
        fixes = [_install(case, missing), clear or Advice("add_to_path", "fix-path")]
    fixes.insert(0, _extension_for_another_cuda(case, missing))
    if not files:
        fixes.append(SHOW_LIBRARY_NAMES)
    return Verdict(
        "warning" if is_survived else "error",
        "likely" if is_vague or not files else "certain",
        [*missing, *unnamed, *gave_up],
        fixes,
        alternatives=["library-mismatch"],
        # This cause's known issues do not name the file.
        explains=["library-missing"] if missing else [],
        facts={
            "files": files,
            "special": _special_file_wording(files),
            "is_on_cpu": case.lost_gpu or is_survived,
        },
        wording="one" if len(files) == 1 else None,
    )


def _special_file_wording(files: list[str]) -> str | None:
    return next((SPECIAL_FILES[file] for file in files if file in SPECIAL_FILES), None)


def _install(case: Case, missing: list[events.LibraryMissing]) -> Advice:
    files = [event.file for event in missing if event.file]
    if "libcuda.so" in files and missing[0].form == "required":
        # Only the link without a version is missing, since the job got as far as cuDNN.
        return Advice("wsl_driver", "fix-path", prepend={"LD_LIBRARY_PATH": WSL_DRIVER_FOLDER})
    if _special_file_wording(files) == "driver":
        return Advice("driver", "expose-gpu", commands=["nvidia-smi"])
    # On Windows, cuDNN 8's convolutions need zlib. Its other parts load before them, and do not.
    is_cudnn_convolution = any("cudnn_cnn_" in file and file.endswith("_8.dll") for file in files)
    if _special_file_wording(files) == "zlib" or (
        is_cudnn_convolution and missing[0].form == "required"
    ):
        return Advice("zlib", "install-library")
    plan = planner.libraries_for(case.stack, files)
    # The files' names date an old framework better than anything else in the log.
    is_old = plan is not None and versions.below(plan.cuda, "10")
    if case.stack.runs("jax", "tensorflow") and not is_old:
        # Of the builds for CUDA 11, only the one for 11.0 loads this file.
        is_for_11_0 = "libcusolver.so.10" in files and case.stack.cuda_major != 10
        release = Version("2.4") if is_for_11_0 and case.stack.runs("tensorflow") else None
        return remedies.install_gpu_build(case, "install-library", release=release)
    if plan:
        return remedies.planned("wheels", "install-library", plan)
    return remedies.install_gpu_build(case, "install-library")


def _extension_for_another_cuda(case: Case, missing: list[events.LibraryMissing]) -> Advice | None:
    """PyTorch brings its own CUDA runtime, so an extension that lacks one wants another version."""
    wanted = [e for e in missing if e.form == "required" and "libcudart" in (e.file or "")]
    extension = EXTENSIONS.get(failing_extension(case, wanted[0]) or "") if wanted else None
    if extension is None or extension.kind not in ("paired", "compiled"):
        return None
    return remedies.reinstall_extension(case, failing_extension(case, wanted[0]))


def _on_another_platform(case: Case) -> Verdict | None:
    amd_libraries = [
        e for e in case.all(events.LibraryMissing) if (e.file or "").startswith(AMD_PREFIXES)
    ]
    evidence: list[events.Event] = [*amd_libraries, *case.messages("tpu_failed__library")]
    if not evidence or case.machine.gpus:  # with an NVIDIA GPU, bad-config reports the platform
        return None
    on_path = Advice("rocm_path", "fix-path", prepend={"LD_LIBRARY_PATH": "/opt/rocm/lib"})
    return Verdict(
        "error",
        "certain",
        evidence,
        [on_path if amd_libraries else None, remedies.install_gpu_build(case, "install-library")],
        facts={
            "files": [amd_libraries[0].file if amd_libraries else "libtpu.so"],
            "special": None,
            "is_on_cpu": False,
        },
        wording="one",
    )


def _before_run(case: Case) -> Verdict | None:
    machine = case.machine
    has_plugin = any(name.startswith("jax-cuda") for name in machine.packages)
    needs_them = has_plugin or (case.stack.runs("tensorflow") and "tensorflow" in machine.packages)
    has_wheel = any(name.startswith("nvidia-cudnn") for name in machine.packages)
    if not (needs_them and case.has_gpu) or has_wheel or machine.has_system_cudnn is not False:
        return None
    fixes = [remedies.install_gpu_build(case, "install-library")]
    return Verdict("error", "likely", [], fixes, ["cpu-fallback"], wording="absent")


def _is_needed(event: events.LibraryMissing) -> bool:
    name = (event.file or "cu").replace("\\", "/").rpartition("/")[2].lower()
    is_optional = event.form == "probed" and any(library in name for library in OPTIONAL)
    return name.startswith(NVIDIA_PREFIXES) and not is_optional and not name.startswith("libcurl")
