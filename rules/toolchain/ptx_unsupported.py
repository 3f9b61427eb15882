from logdoctor.data import versions
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = ("cuda_error", "link_failed")
APPLIES_TO = ("cuda",)


def diagnose(case: Case) -> Verdict | None:
    errors = case.cuda("UNSUPPORTED_PTX_VERSION", "INVALID_PTX", "JIT_COMPILER_NOT_FOUND")
    links = case.all(events.LinkFailed)
    # Invalid PTX and then an invalid handle is `arch-unsupported`: the GPU is too new for it.
    is_gpu_too_new = case.cuda("INVALID_PTX") and case.cuda("INVALID_HANDLE")
    if not (errors or links) or is_gpu_too_new:
        return None
    compiler = next((e.compiler for e in case.all(events.DriverOlderThanCompiler)), None)
    serial = remedies.add_flag(case, "no_linking", "--xla_gpu_force_compilation_parallelism=1")
    upgrade = remedies.upgrade_driver(versions.series_of(compiler) if compiler else None)
    older = _older_toolkit(case)
    is_xla = case.stack.uses_xla
    is_named = any(error.status == "UNSUPPORTED_PTX_VERSION" for error in errors)
    return Verdict(
        "error",
        "likely",
        [*errors, *links],
        [serial, upgrade, older] if links else [upgrade, older, serial if is_xla else None],
        alternatives=["ptxas-too-old" if is_named else "arch-unsupported"],
    )


def _older_toolkit(case: Case) -> Advice | None:
    """Not where that toolkit's ptxas compiles XLA's programs wrongly."""
    supported, sound = case.stack.driver_cuda, versions.series_of(versions.FIRST_CORRECT_PTXAS)
    if (
        case.stack.uses_xla
        and versions.at_least(supported, "12")
        and versions.below(supported, sound)
    ):
        return None
    commands = planner.compiler_for_driver(case.stack)
    return Advice("older_toolkit", "align-versions", commands=commands)
