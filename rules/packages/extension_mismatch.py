from dataclasses import replace

from logdoctor.analysis import attribution
from logdoctor.data import versions
from logdoctor.data.releases import EXTENSIONS
from logdoctor.sdk import Advice, Case, Verdict, events, planner, remedies

READS = ("extension_unfit", "machine.packages", "symbol_missing")

# How the symbols of each framework's C++ and C interfaces begin.
FRAMEWORK_SYMBOLS = ("_Z", "__Z", "_TF_", "TF_", "torch_", "aoti_torch", "THP")
MKLS_SYMBOLS = "iJIT_"
NVIDIAS_FILES = ("cudnn", "libcublas", "libnccl", "libcusparse", "libcusolver")
FIRST_FOR_NUMPY_2 = {"jaxlib": "0.4.26", "tensorflow": "2.18", "torch": "2.3"}
FIRST_API_OF_NUMPY_2 = 0x12
ABOUT_NUMPY = ("numpy_1", "numpy_sizes", "numpy_newer", "numpy_import")
NAMED_BY_FORM = ("xformers", "torchvision", "horovod")
ONLY_WARNED = ("xformers", "numpy_1", "numpy_newer", "no_kernels")  # the program may do without it


def diagnose(case: Case) -> Verdict | None:
    unfit, missing = case.messages("extension_unfit"), case.all(events.SymbolMissing)
    if of_mkl := [each for each in missing if (each.symbol or "").startswith(MKLS_SYMBOLS)]:
        fix = Advice("older_mkl", "align-versions", commands=[planner.conda("mkl<2024.1")])
        return Verdict("error", "certain", of_mkl, [fix], wording="mkl")
    symbols = list(filter(_is_frameworks, missing))
    evidence: list[events.Event] = [*unfit, *symbols]
    if not evidence:
        return _before_run(case)
    if not unfit:
        return _extension(case, symbols[0], "symbol", evidence)
    first = unfit[0]
    if first.fields.get("installed", "").endswith("+cpu"):
        return None  # the framework is what is wrong
    if first.form in ABOUT_NUMPY:
        return _numpy(case, unfit)
    if first.form in ("libstdcxx", "glibc"):
        return _system_library(case, first, evidence)
    return _extension(case, first, first.form, evidence)


def _is_frameworks(event: events.SymbolMissing) -> bool:
    is_nvidias = any(name in event.text.rpartition("/")[2] for name in NVIDIAS_FILES)
    return (event.symbol or "").startswith(FRAMEWORK_SYMBOLS) and not is_nvidias


def _extension(case: Case, first: events.Event, form: str, evidence: list[events.Event]) -> Verdict:
    fields = getattr(first, "fields", {})
    named = form if form in NAMED_BY_FORM else fields.get("package", "").lower()
    named = "" if named.startswith("_") else named  # a package's private module says nothing
    caller = attribution.caller_of(case, first, apart_from=("torch", "tensorflow"))
    name = named or attribution.package_in(first) or caller
    extension = EXTENSIONS.get(name or "")
    if case.stack.is_on("metal") and case.stack.runs("tensorflow"):
        name, fix = "tensorflow-metal", remedies.align_versions(case)
    elif extension and extension.kind != "python":
        fix = remedies.planned(
            "companion", "align-versions", planner.matching_build(case.stack, extension)
        )
    else:
        fix = Advice("rebuild", "align-versions")
    is_bare = form == "no_kernels"
    if is_bare:
        fix = replace(fix, name="with_kernels")
    is_survived = all(getattr(each, "form", None) in ONLY_WARNED for each in evidence)
    return Verdict(
        case.severity_of(evidence) if is_survived else "error",
        "certain" if "built" in fields else "likely",
        evidence,
        [fix, None if is_bare else Advice("without", "align-versions")],
        alternatives=["library-mismatch"],
        facts={
            "name": extension.package if extension else name,
            "built": fields.get("built"),
            "installed": fields.get("installed") or case.stack.release,
        },
        wording=form,
    )


def _numpy(case: Case, unfit: list[events.GenericEvent]) -> Verdict:
    own = [each for each in unfit if each.form in ABOUT_NUMPY]
    wants_newer = any(map(_wants_newer_numpy, own))
    is_survived = all(each.form in ONLY_WARNED for each in own)
    return Verdict(
        case.severity_of(own) if is_survived else "error",
        "likely",
        own,
        [_newer_numpy(case, own)] if wants_newer else _older_numpy(case),
        alternatives=["package-mismatch"],
        facts={"name": None},
        wording="newer_numpy" if wants_newer else "numpy",
    )


def _wants_newer_numpy(event: events.GenericEvent) -> bool:
    """NumPy 2 changed the size of its dtype. Otherwise its structures and numbers only grow."""
    if "expected" not in event.fields:
        return False
    base = 10 if event.form == "numpy_sizes" else 16
    expected, actual = (int(event.fields[name], base) for name in ("expected", "actual"))
    return expected > actual and (event.form, expected, actual) != ("numpy_sizes", 96, 88)


def _newer_numpy(case: Case, unfit: list[events.GenericEvent]) -> Advice:
    """A package that was built for NumPy 1 cannot load NumPy 2."""
    needs_2 = any(
        each.form == "numpy_newer" and int(each.fields["expected"], 16) >= FIRST_API_OF_NUMPY_2
        for each in unfit
    )
    is_on_2 = versions.at_least(case.version("numpy"), "2")
    plan = planner.upgraded(case.stack, "numpy" if needs_2 or is_on_2 else "numpy<2")
    return remedies.planned("newer_numpy", "align-versions", plan)


def _older_numpy(case: Case) -> list[Advice | None]:
    newer = Advice("newer_build", "align-versions")
    if planner.is_ruled_out(case.stack, "numpy<2"):
        return [newer, remedies.older_jax(case, "numpy<2")]
    older = remedies.planned("older_numpy", "align-versions", planner.numpy_1(case.stack))
    return [newer] if versions.at_least(case.stack.python, "3.13") else [older, newer]


def _system_library(case: Case, first: events.Event, evidence: list[events.Event]) -> Verdict:
    form = getattr(first, "form", None)
    is_conda = form == "libstdcxx" and case.stack.installer in ("conda", None)
    preload = 'export LD_PRELOAD="$CONDA_PREFIX/lib/libstdc++.so.6"'
    from_conda = [planner.conda("libstdcxx-ng"), preload]
    name = attribution.package_in(first)
    extension = EXTENSIONS.get(name or "")
    build_here = None
    if extension and extension.kind == "compiled":
        plan = planner.matching_build(case.stack, extension)
        build_here = remedies.planned("build_here", "align-versions", plan)
    return Verdict(
        "error",
        "certain",
        evidence,
        [
            build_here,
            Advice("libstdcxx", "install-library", commands=from_conda) if is_conda else None,
            Advice("newer_system", "align-versions"),
        ],
        facts={
            "name": extension.package if extension else name,
            "library": "libstdc++" if form == "libstdcxx" else "glibc",
        },
        wording="system",
    )


def _before_run(case: Case) -> Verdict | None:
    too_old = [
        f"{name} {case.version(name)}"
        for name, first in FIRST_FOR_NUMPY_2.items()
        if versions.below(case.version(name), first)
    ]
    if not (case.is_preflight and too_old and versions.at_least(case.version("numpy"), "2")):
        return None
    return Verdict(
        "error", "certain", [], _older_numpy(case), facts={"name": too_old[0]}, wording="numpy"
    )
