"""Before a run, report the installed packages whose requirements are not met."""

from packaging.specifiers import SpecifierSet

from logdoctor.data import versions
from logdoctor.data.releases import (
    CORE_DEPENDENCIES,
    FRAMEWORK_PACKAGES,
    GPU_PACKAGE,
    extension_of,
    is_known_package,
)
from logdoctor.environment.model import Conflict
from logdoctor.sdk import Advice, Case, Verdict, planner, remedies

READS = ("machine.conflicts",)

MAX_SHOWN = 10
# These cannot be imported with another release of their framework.
TIED_TO_FRAMEWORK = ("tensorflow-text", "torchaudio", "torchvision")


def diagnose(case: Case) -> Verdict | None:
    if not (case.is_preflight and case.machine.conflicts):
        return None
    conflicts = sorted(
        case.machine.conflicts, key=lambda c: (not _is_fatal(c), not _is_relevant(c))
    )
    relevant = list(filter(_is_relevant, conflicts))
    is_fatal = _is_fatal(conflicts[0])
    wording = None if relevant else "unrelated"
    return Verdict(
        "error" if is_fatal else "warning",
        "certain",
        [],
        [
            _align_jax(case, relevant),
            _resolve(case, relevant),
            Advice("by_hand", "align-versions"),
        ],
        grade="generic",  # so that a rule that knows one of these conflicts comes first
        details=list(map(_describe, conflicts[:MAX_SHOWN])),
        facts={"count": len(conflicts), "hidden": max(0, len(conflicts) - MAX_SHOWN)},
        wording="fatal" if is_fatal else wording,
    )


def _is_relevant(conflict: Conflict) -> bool:
    return is_known_package(conflict.package) or is_known_package(conflict.dependency)


def _is_fatal(conflict: Conflict) -> bool:
    """Return True if the conflict breaks the job.

    Upper bounds are often conservative, so a dependency that is too new does not.
    """
    if conflict.package in FRAMEWORK_PACKAGES and conflict.dependency in CORE_DEPENDENCIES:
        return conflict.installed is None or _is_too_old(conflict)
    is_tied = conflict.package in TIED_TO_FRAMEWORK and conflict.dependency in FRAMEWORK_PACKAGES
    return is_tied and _is_other_series(conflict)


def _is_too_old(conflict: Conflict) -> bool:
    floors = [bound for bound in SpecifierSet(conflict.specifier) if bound.operator in (">=", "~=")]
    return any(versions.below(conflict.installed, bound.version) for bound in floors)


def _is_other_series(conflict: Conflict) -> bool:
    """Ignore local versions such as `+cu121`, since those builds often work together."""
    bounds = [bound for bound in SpecifierSet(conflict.specifier) if bound.operator != "<"]
    wanted = {versions.series_of(bound.version) for bound in bounds}
    return conflict.installed is not None and versions.series_of(conflict.installed) not in wanted


def _describe(conflict: Conflict) -> str:
    package = f"{conflict.package} {conflict.version}" if conflict.package else "A package"
    if conflict.dependency is None:
        return f"{package} has an unmet requirement."
    state = f"{conflict.installed} is installed" if conflict.installed else "it is not installed"
    return f"{package} requires {conflict.dependency}{conflict.specifier}, but {state}."


def _is_within_jax(conflict: Conflict) -> bool:
    names = (conflict.package, conflict.dependency)
    return all(name in ("jax", "jaxlib") or (name or "").startswith("jax-cuda") for name in names)


def _align_jax(case: Case, conflicts: list[Conflict]) -> Advice | None:
    release = case.version("jax")
    if release is None or not any(map(_is_within_jax, conflicts)):
        return None
    return remedies.planned(
        "align_jax", "align-versions", planner.install_jax_release(case.stack, release)
    )


def _resolve(case: Case, conflicts: list[Conflict]) -> Advice | None:
    """Name only known packages: on the index, a private name may belong to someone else."""
    if any(map(_is_within_jax, conflicts)):
        return None  # the installer would fail if JAX's conflicting packages were pinned
    packages = [conflict.package or "" for conflict in conflicts if _can_reinstall(conflict)]
    if not packages:
        return None
    plan = planner.satisfy_requirements(case.stack, list(dict.fromkeys(packages)))
    return remedies.planned("resolve", "align-versions", plan)


def _can_reinstall(conflict: Conflict) -> bool:
    """Return False if reinstalling would compile, add a framework or replace NVIDIA's wheels."""
    adds_framework = conflict.installed is None and conflict.dependency in FRAMEWORK_PACKAGES
    is_nvidia = GPU_PACKAGE.fullmatch(conflict.dependency or "") is not None
    extension = extension_of(conflict.package)
    is_compiled = extension is not None and extension.kind == "compiled"
    return is_known_package(conflict.package) and not (adds_framework or is_nvidia or is_compiled)
