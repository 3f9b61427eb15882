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
NVIDIA_PREFIXES = ("libcu", "libnv", "libnccl", "cu", "nv", "zlibwapi")
AMD_PREFIXES = ("libamd", "libhsa", "libhip", "libroc", "librccl", "libMIOpen")


def diagnose(case: Case) -> Verdict | None:
    if not case.stack.allows(["cuda"]):
        return _on_another_platform(case)
    if case.is_preflight:
        return _before_run(case)
    missing = [each for each in case.all(events.LibraryMissing) if _is_needed(each)]
    gave_up = [each for each in case.all(events.CpuFallback) if each.form == "libraries"]
    unnamed: list[events.Event] = [
        *case.cuda("SHARED_OBJECT_SYMBOL_NOT_FOUND"),
        *case.library("LOADING_FAILED", "SUBLIBRARY_UNAVAILABLE", "PREREQUISITE_MISSING"),
    ]
    # TensorFlow tries cudart on import, on any machine, and says itself to ignore the failure.
    is_import_probe = all(
        each.form == "probed" and "cudart" in (each.file or "") for each in missing
    )
    is_excused = any(each.form == "cudart" for each in case.all(events.Noise)) and not case.has_gpu
    if not (gave_up or unnamed) and (not missing or (is_import_probe and is_excused)):
        return None
    is_optional = all(each.form == "probed" for each in missing) and not (unnamed or case.has_gpu)
    files = list(dict.fromkeys(each.file for each in missing if each.file))
    is_vague = any(each.form == "jax" for each in missing)
    clear = remedies.clear_library_path(case) if is_vague else None
    is_survived = is_optional or (case.hid_gpu_on_purpose and not case.story.has_failed)
    return Verdict(
        "warning" if is_survived else "error",
        "likely" if is_vague or not files else "certain",
        [*missing, *unnamed, *gave_up],
        [
            # cuSPARSE is the first that JAX loads, and the one that a system's nvJitLink breaks.
            clear if "cuSPARSE" in files else None,
            _install(case, missing),
            None if "cuSPARSE" in files else clear or Advice("add_to_path", "fix-path"),
            Advice("other_build", "align-versions"),
            None
            if files
            else Advice(
                "name_them",
                "investigate",
                {"TF_CPP_MAX_VLOG_LEVEL": "3"},
                keeps_results=False,
                applies_to=["tensorflow"],
            ),
        ],
        alternatives=["library-mismatch"],
        # This cause's known issues do not name the file.
        explains=["library-missing"] if missing else [],
        facts={
            "files": files,
            "special": _special(files),
            "is_on_cpu": case.lost_gpu or is_survived,
        },
        wording="one" if len(files) == 1 else None,
    )


def _special(files: list[str]) -> str | None:
    return next((SPECIAL_FILES[each] for each in files if each in SPECIAL_FILES), None)


def _install(case: Case, missing: list[events.LibraryMissing]) -> Advice:
    files = [each.file for each in missing if each.file]
    if _special(files) == "driver":
        return Advice("driver", "expose-gpu", commands=["nvidia-smi"])
    # On Windows, cuDNN 8's convolutions need zlib. Its other parts load before them, and do not.
    is_cudnns_part = any("cudnn_cnn_" in each and each.endswith("_8.dll") for each in files)
    if _special(files) == "zlib" or (is_cudnns_part and missing[0].form == "required"):
        return Advice("zlib", "install-library")
    if case.stack.runs("jax", "tensorflow"):
        return remedies.install_gpu_build(case, "install-library")
    if plan := planner.libraries_for(case.stack, files):
        return remedies.planned("wheels", "install-library", plan)
    return remedies.install_gpu_build(case, "install-library")


def _on_another_platform(case: Case) -> Verdict | None:
    amds = [e for e in case.all(events.LibraryMissing) if (e.file or "").startswith(AMD_PREFIXES)]
    evidence: list[events.Event] = [*amds, *case.messages("tpu_failed__library")]
    if not evidence or case.machine.gpus:  # which are NVIDIA's, so the platform is the mistake
        return None
    on_path = Advice("rocm_path", "fix-path", prepend={"LD_LIBRARY_PATH": "/opt/rocm/lib"})
    return Verdict(
        "error",
        "certain",
        evidence,
        [on_path if amds else None, remedies.install_gpu_build(case, "install-library")],
        facts={
            "files": [amds[0].file if amds else "libtpu.so"],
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
    is_optional = event.form == "probed" and any(each in name for each in OPTIONAL)
    return name.startswith(NVIDIA_PREFIXES) and not is_optional and not name.startswith("libcurl")
