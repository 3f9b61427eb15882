"""The build has no code for the GPU's compute capability: choose one that has."""

from dataclasses import replace

from packaging.version import Version

from logdoctor.analysis import attribution
from logdoctor.data import versions
from logdoctor.data.releases import EXTENSIONS
from logdoctor.report import Confidence
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = (
    "amd_code_missing",
    "architecture_unsupported",
    "cuda_error",
    "cudnn_reason",
    "library_error",
    "machine.gpus",
)
APPLIES_TO = ("cuda", "rocm")

QUERY_GPU = "nvidia-smi --query-gpu=name,compute_cap,driver_version --format=csv"
QUERY_PYTORCH = 'python -c "import torch; print(torch.__version__, torch.cuda.get_arch_list())"'


def diagnose(case: Case) -> Verdict | None:
    notices = case.all(events.ArchitectureUnsupported)
    errors: list[events.Event] = [
        *case.cuda("NO_BINARY_FOR_GPU", "INVALID_DEVICE_FUNCTION"),
        *(event for event in case.cuda("INVALID_IMAGE") if event.form != "kernel"),
        *case.library("ARCH_MISMATCH"),
    ]
    if case.stack.is_on("rocm"):
        return _on_amd(case, [*case.messages("amd_code_missing"), *errors])
    capability = case.stack.capability
    is_guess = not (notices or errors) and capability is None
    errors += [*_ampere_under_cuda_10(case), *_ptx_for_an_unknown_gpu(case)]
    if cudnn := _cudnn_without_this_gpu(case):
        return cudnn
    is_dropped = case.is_preflight and _is_gpu_too_old_for_cuda(case)
    if not (notices or errors or is_dropped) or (not errors and _is_harmless_gb10_warning(case)):
        return None
    is_xla = case.stack.may_use_xla and not notices and not is_dropped
    serial = remedies.add_flag(case, "no_linking", "--xla_gpu_force_compilation_parallelism=1")
    is_old = versions.is_before_turing(capability)
    min_cuda = None if is_old else versions.min_cuda_to_run(capability)
    confidence: Confidence = "possible" if is_guess else "likely"
    if is_dropped or (notices and errors):
        confidence = "certain"
    wording = "new" if min_cuda else None
    return Verdict(
        "error" if errors or is_dropped else case.severity_of(notices),
        confidence,
        [*notices, *errors],
        [
            _build(case, notices, errors),
            replace(serial, applies_to=["jax"]) if serial and is_xla else None,
            remedies.upgrade_driver() if is_xla and capability is None else None,
        ],
        alternatives=["no-headroom" if is_guess else "driver-too-old"],
        explains=["ptx-unsupported"] if notices or case.stack.runs("tensorflow") else [],
        facts={
            "capability": capability,
            "min_cuda": min_cuda,
            "correct_cuda": _first_correct_cuda(capability, min_cuda),
        },
        wording="old" if is_old else wording,
    )


def _first_correct_cuda(capability: str | None, first: str | None) -> str | None:
    is_affected = versions.needs_patched_cublas(capability)
    is_faulty = is_affected and versions.below(first, versions.FIRST_PATCHED_CUBLAS)
    return versions.FIRST_PATCHED_CUBLAS if is_faulty else first


def _build(
    case: Case, notices: list[events.ArchitectureUnsupported], errors: list[events.Event]
) -> Advice:
    stack = case.stack
    caller = attribution.caller_of(case, errors[0]) if errors and not notices else None
    extension = EXTENSIONS.get(caller or "")
    if extension and extension.kind == "compiled" and stack.capability:
        plan = planner.matching_build(stack, extension)
        rebuild = remedies.planned("rebuild", "align-versions", plan, package=extension.package)
        return replace(rebuild, env={"TORCH_CUDA_ARCH_LIST": stack.capability})
    if stack.runtime and not (stack.runtime.needs_framework or notices):
        return Advice("runtime_build", "align-versions", commands=[QUERY_GPU])
    if stack.capability is None or stack.framework is None:
        commands = [QUERY_GPU, QUERY_PYTORCH] if stack.runs("pytorch") else [QUERY_GPU]
        return Advice("matching_build", "align-versions", commands=commands)
    release = case.version("jax") if stack.runs("jax") else stack.release
    return remedies.planned(
        "build", "align-versions", planner.gpu_build(stack, stack.framework, release)
    )


def _on_amd(case: Case, evidence: list[events.Event]) -> Verdict | None:
    if not evidence:
        return None
    fields = {
        name: text for event in evidence for name, text in getattr(event, "fields", {}).items()
    }
    target = fields.get("target")
    is_listed = target is not None and target in fields.get("supported", "")
    version = None if is_listed else versions.amd_override_version(target)
    override = {"HSA_OVERRIDE_GFX_VERSION": version} if version else {}
    override_fix = Advice("override", env=override) if override else None
    if target is None:
        override_fix = Advice("find_chip", "set-env", commands=["rocminfo | grep gfx"])
    return Verdict(
        "error",
        "likely",
        evidence,
        [
            override_fix,
            Advice("rocm_build", "align-versions"),
        ],
        alternatives=["library-mismatch"],
        facts={"target": target},
        wording="listed" if is_listed else "amd",
    )


def _ampere_under_cuda_10(case: Case) -> list[events.Event]:
    """TensorFlow before 2.4 fails on these cards in its first matrix product."""
    failures = case.library("EXECUTION_FAILED", of="cuBLAS")
    is_newer = (case.stack.cuda_major or 0) >= 11
    is_older_gpu = versions.below(case.stack.capability, versions.AMPERE)
    if not case.stack.runs("tensorflow") or is_newer or is_older_gpu:
        return []
    return [] if case.has(events.HandleFailed) else [*failures]


def _ptx_for_an_unknown_gpu(case: Case) -> list[events.Event]:
    """TensorFlow's precompiled kernels fail with these errors on a GPU that is too new for them."""
    launches = case.cuda("INVALID_HANDLE")
    was_warned = bool(case.messages("architecture_unsupported__slow"))
    invalid = case.cuda("INVALID_PTX")
    return [*invalid, *launches] if was_warned or (invalid and launches) else []


def _cudnn_without_this_gpu(case: Case) -> Verdict | None:
    installed = case.version(planner.cudnn_package(case.stack))
    is_beyond = versions.at_least(installed, versions.FIRST_CUDNN_FROM_TURING)
    failures = case.library("EXECUTION_FAILED", "ARCH_MISMATCH", "NOT_SUPPORTED", of="cuDNN")
    if not (
        is_beyond and versions.is_before_turing(case.stack.capability)
    ) or _is_gpu_too_old_for_cuda(case):
        return None
    if not (failures or case.is_preflight):
        return None
    needed = versions.build_of("jaxlib", case.jaxlib) or versions.BUILDS["jaxlib"][1]
    fix = remedies.install_cudnn(case, "older_cudnn", Version(needed.cudnn))
    facts = {"capability": case.stack.capability, "cudnn": installed}
    return Verdict("error", "certain", failures, [fix], facts=facts, wording="cudnn")


def _is_harmless_gb10_warning(case: Case) -> bool:
    """PyTorch warns about a GB10, although that GPU runs the code for 12.0."""
    return (
        case.stack.capability == "12.1"
        and case.stack.may_run("pytorch")
        and not case.story.has_failed
    )


def _is_gpu_too_old_for_cuda(case: Case) -> bool:
    oldest = versions.OLDEST_CAPABILITY_OF_CUDA.get(case.stack.cuda_major or 0)
    return oldest is not None and versions.below(case.stack.capability, oldest)
