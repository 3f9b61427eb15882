"""CUDA libraries of different versions were loaded, often from a system toolkit."""

from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

from ._not_memory import failure_with_memory_to_spare

READS = (
    "cudnn_reason",
    "handle_failed",
    "library_error",
    "library_unavailable",
    "library_version_differs",
    "machine.shadowing_libraries",
    "nccl_failed__cuda",
    "symbol_missing",
)
APPLIES_TO = ("cuda",)

NVIDIA_NAMES = (
    "cublas",
    "cusparse",
    "cusolver",
    "cufft",
    "nvjitlink",
    "nvrtc",
    "nccl",
    "cupti",
    "cuda",
)


def diagnose(case: Case) -> Verdict | None:
    differences = case.all(events.LibraryVersionDiffers)
    symbols = [event for event in case.all(events.SymbolMissing) if _is_nvidia_symbol(event)]
    clear, align = remedies.clear_library_path(case), _align(case)
    if differences or symbols:
        fixes = [clear, align] if symbols or case.machine.shadowing_libraries else [align, clear]
        return Verdict(
            "error",
            "certain" if differences else "likely",
            [*differences, *symbols],
            [_bundled_nccl(case, symbols), *fixes],
            alternatives=["library-missing"],
            facts={"first": next((e for e in differences if e.found and e.needed), None)},
            wording="versions" if differences else "symbol",
        )
    if guess := unexplained_library_failure(case):
        fixes = [align, clear]
        if clear and align.commands and case.stack.runs("jax"):
            # A system copy would still be loaded in place of the new wheels.
            fixes = [replace(align, name="align_and_clear", wording=None, env=clear.env)]
        return guess.verdict(*fixes, remedies.take_memory_on_demand(case), wording="guess")
    rejected = case.library("INVALID_VALUE", of="cuBLAS")
    compile_errors = [
        e for e in case.all(events.CudnnReason) if e.form == "compiler" and not e.is_info_or_warning
    ]
    if evidence := [
        *rejected,
        *compile_errors,
        *case.library("COMPILATION_FAILED", "INCOMPATIBLE_CUDART"),
    ]:
        return Verdict(
            "error", "possible", evidence, [clear, align], ["cuda-error"], "generic", wording="call"
        )
    if case.is_preflight and case.machine.shadowing_libraries:
        return Verdict(
            "warning",
            "possible",
            [],
            [clear],
            facts={"copies": case.machine.shadowing_libraries[:4]},
            wording="shadowed",
        )
    return None


def _align(case: Case) -> Advice:
    advice, stack = remedies.align_versions(case), case.stack
    has_wheels = stack.runs("jax") and len(advice.commands) == 1 and not stack.is_from_conda
    if not has_wheels or "torch" in case.machine.packages:  # PyTorch pins its own libraries
        return advice
    return replace(advice, commands=[*advice.commands, planner.newest_libraries(stack)])


def _bundled_nccl(case: Case, symbols: list[events.SymbolMissing]) -> Advice | None:
    is_nccl = any((event.symbol or "").startswith("nccl") for event in symbols)
    if not (is_nccl and case.stack.runs("pytorch")) or case.machine.shadowing_libraries:
        return None
    return Advice("own_nccl", "align-versions", commands=planner.bundled_nccl(case.stack))


def unexplained_library_failure(case: Case) -> Shortage | None:
    """Return another library's failure that looks like a lack of memory, if no shortage fits."""
    found = failure_with_memory_to_spare(case, "library-mismatch")
    return None if found is None or found.library == "cuDNN" else found


def _is_nvidia_symbol(event: events.SymbolMissing) -> bool:
    text = f"{event.symbol} {event.file}".lower()
    is_cpp = text.startswith("_z")  # an extension built for another framework release
    return "cudnn" not in text and not is_cpp and any(name in text for name in NVIDIA_NAMES)
