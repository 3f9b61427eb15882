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

NVIDIA_MARKS = (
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
    symbols = [each for each in case.all(events.SymbolMissing) if _is_nvidias(each)]
    clear, align = remedies.clear_library_path(case), _align(case)
    if differences or symbols:
        fixes = [clear, align] if symbols or case.machine.shadowing_libraries else [align, clear]
        return Verdict(
            "error",
            "certain" if differences else "likely",
            [*differences, *symbols],
            [_own_nccl(case, symbols), *fixes],
            alternatives=["library-missing"],
            facts={"first": next((e for e in differences if e.found and e.needed), None)},
            wording="versions" if differences else "symbol",
        )
    if guess := suspect(case):
        return guess.verdict(align, clear, remedies.take_memory_on_demand(case), wording="guess")
    rejected = case.library("INVALID_VALUE", of="cuBLAS")
    unbuilt = [
        e for e in case.all(events.CudnnReason) if e.form == "compiler" and not e.is_info_or_warning
    ]
    if evidence := [
        *rejected,
        *unbuilt,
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
    if not has_wheels or "torch" in case.machine.packages:  # which pins its own
        return advice
    return replace(advice, commands=[*advice.commands, planner.newest_libraries(stack)])


def _own_nccl(case: Case, symbols: list[events.SymbolMissing]) -> Advice | None:
    is_nccls = any((each.symbol or "").startswith("nccl") for each in symbols)
    if not (is_nccls and case.stack.runs("pytorch")) or case.machine.shadowing_libraries:
        return None
    return Advice("own_nccl", "align-versions", commands=planner.bundled_nccl(case.stack))


def suspect(case: Case) -> Shortage | None:
    found = failure_with_memory_to_spare(case, "library-mismatch")
    return None if found is None or found.library == "cuDNN" else found


def _is_nvidias(event: events.SymbolMissing) -> bool:
    text = f"{event.symbol} {event.file}".lower()
    is_cpp = text.startswith("_z")  # an extension built for another framework release
    return "cudnn" not in text and not is_cpp and any(mark in text for mark in NVIDIA_MARKS)
