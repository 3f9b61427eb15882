from logdoctor.sdk import Case, Verdict, events, remedies, shortage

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
    clear, align = remedies.clear_library_path(case), remedies.align_versions(case)
    if differences or symbols:
        return Verdict(
            "error",
            "certain" if differences else "likely",
            [*differences, *symbols],
            [clear, align] if symbols or case.machine.shadowing_libraries else [align, clear],
            alternatives=["library-missing"],
            explains=["cpu-fallback", "cpu-only-build", "library-missing"],
            facts={"how": "versions" if differences else "symbol"},
        )
    if guess := shortage(case, "library-mismatch"):
        return guess.verdict(align, clear, remedies.take_memory_on_demand(case), how="guess")
    rejected = [e for e in case.library("INVALID_VALUE") if getattr(e, "library", None) == "cuBLAS"]
    unbuilt = [e for e in case.all(events.CudnnReason) if e.form == "compiler" and not e.is_routine]
    if evidence := [
        *rejected,
        *unbuilt,
        *case.library("COMPILATION_FAILED", "INCOMPATIBLE_CUDART"),
    ]:
        facts = {"how": "call"}
        return Verdict(
            "error", "possible", evidence, [clear, align], ["cuda-error"], "generic", facts=facts
        )
    if case.is_preflight and case.machine.shadowing_libraries:
        return Verdict("warning", "possible", [], [clear], facts={"how": "shadowed"})
    return None


def _is_nvidias(event: events.SymbolMissing) -> bool:
    text = f"{event.symbol} {event.file}".lower()
    is_cpp = text.startswith("_z")  # an extension built for another framework release
    return "cudnn" not in text and not is_cpp and any(mark in text for mark in NVIDIA_MARKS)
