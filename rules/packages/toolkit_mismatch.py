from logdoctor.data import versions
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = ("build_failed", "ptxas_unfit__linker", "ptxas_unfit__nvcc", "toolkit_unfit")
APPLIES_TO = ("cuda",)

GCC_FOR_CUDA_11 = 10  # every CUDA 11 takes it


def diagnose(case: Case) -> Verdict | None:
    unfit = case.messages("toolkit_unfit", "ptxas_unfit__nvcc", "ptxas_unfit__linker")
    if not unfit:
        return _failed_build(case)
    first = unfit[0]
    fields = getattr(first, "fields", {})
    form, needed = first.form, fields.get("needed") or case.stack.cuda
    capability = versions.capability_of(getattr(first, "target", None))
    if form == "nvcc":
        is_dropped = versions.below(capability, "7.0")
        form, needed = "dropped" if is_dropped else form, versions.first_cuda(capability)
    return Verdict(
        case.severity_of(unfit) if first.is_info_or_warning else "error",
        "likely" if form == "linker" else "certain",
        unfit,
        _fixes(case, form, needed, fields),
        alternatives=["library-mismatch"],
        explains=["ptx-unsupported"],
        accounts_for=case.all(events.PtxasFailed),
        facts={"found": fields.get("found"), "needed": needed, "capability": capability},
        wording=form,
    )


def _failed_build(case: Case) -> Verdict | None:
    failures = case.messages("build_failed")
    if not failures or case.messages("tool_missing"):
        return None
    facts = {"needed": case.stack.cuda}
    fixes = _fixes(case, "version", case.stack.cuda, {})
    rivals = ["build-tools-missing"]
    severity = case.severity_of(failures)
    return Verdict(
        severity, "possible", failures, fixes, rivals, "generic", facts=facts, wording="guess"
    )


def _fixes(
    case: Case, form: str, needed: str | None, fields: dict[str, str]
) -> list[Advice | None]:
    stack = case.stack
    if form == "gcc":
        gcc = _newest_gcc(fields)
        commands = planner.host_compiler(stack, gcc)
        return [Advice("gcc", "align-versions", commands=commands, facts={"gcc": gcc})]
    if form in ("msvc", "dropped"):
        return [Advice(form, "align-versions")]
    first_on_path = Advice("first_on_path", "fix-path", commands=["which -a nvcc nvlink"])
    if form == "linker":
        flag = "--xla_gpu_force_compilation_parallelism=1"
        return [first_on_path, remedies.add_flag(case, "no_linking", flag)]
    # The framework's own version serves a minimum too, and keeps the two alike.
    wanted = stack.cuda if versions.at_least(stack.cuda, needed or "0") else needed
    plan = planner.toolkit(stack, wanted and versions.series_of(wanted))
    toolkit = remedies.planned("toolkit", "align-versions", plan, is_minimum=form != "version")
    return [toolkit, first_on_path]


def _newest_gcc(fields: dict[str, str]) -> int:
    """PyTorch's bounds are whole versions, and one such as 10.0.0 shuts out its own series."""
    bound = versions.release(fields.get("newest") or fields.get("beyond"))
    if bound is None:
        return GCC_FOR_CUDA_11
    is_shut_out = len(bound.release) > 1 and bound.minor == 0
    return bound.major - is_shut_out
