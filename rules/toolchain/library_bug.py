"""cuBLAS 12.8 to 13.1 can corrupt results on compute capability 10 and 11."""

from dataclasses import replace

from logdoctor.data import versions
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.sdk import Case, Verdict, planner, remedies

READS = ("cublas_faulty", "machine.packages")
APPLIES_TO = ("cuda",)

USUAL_AFFECTED_CAPABILITY = "10.0"


def diagnose(case: Case) -> Verdict | None:
    warnings = case.messages("cublas_faulty")
    found = versions.decode_cublas(warnings[0].fields["found"]) if warnings else _installed(case)
    if found is None:
        return None
    stack = replace(case.stack, cuda_major=versions.major_of(found))
    if not versions.needs_patched_cublas(stack.capability):  # JAX warns only on such a GPU
        stack = replace(stack, capability=USUAL_AFFECTED_CAPABILITY)
    framework = FRAMEWORKS["jax"] if warnings or stack.framework is None else stack.framework
    release = case.version("jax" if warnings else framework.packages[-1])
    fix = remedies.planned(
        "fixed_build", "align-versions", planner.gpu_build(stack, framework, release)
    )
    return Verdict(
        "warning",
        "certain",
        warnings,
        [fix, remedies.clear_library_path(case) if case.machine.shadowing_libraries else None],
        facts={"found": found, "framework": framework.name},
    )


def _installed(case: Case) -> str | None:
    """Before a run, return the cuBLAS wheel's version if it has the bug on this GPU."""
    is_exposed = versions.needs_patched_cublas(case.stack.capability) and case.stack.cuda_major
    if not (case.is_preflight and is_exposed and case.stack.runs("jax", "pytorch")):
        return None
    version = case.version(planner.cublas_package(case.stack))
    is_fixed = versions.at_least(version, versions.FIRST_PATCHED_CUBLAS)
    is_faulty = versions.at_least(version, versions.FIRST_FAULTY_CUBLAS) and not is_fixed
    return str(version) if is_faulty else None
