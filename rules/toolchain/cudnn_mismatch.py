from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage, versions


def diagnose(case: Case) -> Verdict | None:
    differences = case.all(events.CudnnVersionDiffers)
    symbols = [e for e in case.all(events.SymbolMissing) if "cudnn" in f"{e.symbol} {e.file}"]
    if any(each.form == "required" for each in case.all(events.LibraryMissing)):
        symbols = []  # a library that did not load has none
    evidence: list[events.Event] = [*differences, *symbols, *case.library("VERSION_MISMATCH")]
    found = next((versions.decode_cudnn(each.found) for each in differences if each.found), None)
    needed = next((versions.decode_cudnn(each.needed) for each in differences if each.needed), None)
    if not evidence and case.is_preflight:
        found, needed = _installed_against_built(case)
    if evidence or needed:
        return Verdict(
            "error",
            "certain" if needed else "likely",
            evidence,
            _fixes(case, needed, is_mixed=bool(evidence) and not differences),
            alternatives=["library-mismatch"],
            explains=["cpu-fallback", "cpu-only-build", "library-missing"],
            facts={"found": found, "needed": needed, "shortage": None},
        )
    if guess := shortage(case, "cudnn-mismatch"):
        install = remedies.install_gpu_build(case, "install-library", "install_cudnn")
        fallback = install if guess.free is not None else remedies.take_memory_on_demand(case)
        return guess.verdict(*_fixes(case, None, is_mixed=False), fallback)
    if no_engine := [each for each in case.all(events.AutotuneFailed) if each.form == "no_engine"]:
        facts = {"found": None, "needed": None, "shortage": None}
        fixes = _fixes(case, None, is_mixed=True)
        return Verdict(
            "error", "possible", no_engine, fixes, ["no-headroom"], "generic", facts=facts
        )
    return None


def _installed_against_built(case: Case) -> tuple[str | None, str | None]:
    installed = case.version("nvidia-cudnn-cu12")
    for package in ("jaxlib", "tensorflow"):
        build = versions.build_of(package, case.version(package))
        if not (build and installed):
            continue
        if (
            versions.below(installed, build.cudnn)
            or str(installed.major) != build.cudnn.split(".")[0]
        ):
            return str(installed), build.cudnn
    return None, None


def _fixes(case: Case, needed: str | None, *, is_mixed: bool) -> list[Advice | None]:
    install = remedies.align_versions(case)
    wanted = versions.release(needed)
    if wanted and versions.at_least(wanted, "8.9") and case.framework != "pytorch":
        cuda = 11 if "nvidia-cudnn-cu11" in case.machine.packages else 12
        spec = f"nvidia-cudnn-cu{cuda}>={wanted.major}.{wanted.minor},<{wanted.major + 1}"
        install = Advice("matching_cudnn", "align-versions", commands=[f'pip install "{spec}"'])
    clear = remedies.clear_library_path(case)
    is_shadowed = is_mixed or case.framework == "pytorch" or bool(case.machine.shadowing_libraries)
    return [clear, install] if is_shadowed else [install, clear]
