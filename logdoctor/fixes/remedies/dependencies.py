"""Fixes for a package that does not suit the others. `issue` is the id of a known issue."""

from __future__ import annotations

import datetime
from dataclasses import replace
from typing import TYPE_CHECKING

from packaging.version import Version

from logdoctor.analysis import attribution
from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice
from logdoctor.analysis.version_gap import (
    FIRST_TENSORFLOW_WITH_KERAS_3,
    calling_library,
    installed_release,
    package_of,
)
from logdoctor.data import packages, versions
from logdoctor.data.packages import parse_requirement
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.data.releases import EXTENSIONS, FRAMEWORK_PACKAGES
from logdoctor.events import Event
from logdoctor.events.generic import issue_message
from logdoctor.fixes import planner
from logdoctor.fixes.remedies.software import older_jax, planned
from logdoctor.fixes.remedies.version_gap import changes_other_framework, close_gap, removal_date

if TYPE_CHECKING:
    from packaging.requirements import Requirement

MIN_TIME_TO_ADAPT = datetime.timedelta(days=7)  # for a library, after a dependency changes
ANY_LATER_PYTHON = "3.99"
FIRST_KERAS_TIED_TO_TENSORFLOW = "2.6"


def install_package(case: Case, requirement: str, options: str = "") -> Advice:
    """Install without pinning the framework. Use it only where that cannot change its release."""
    command = planner.install(case.stack, requirement, options=options.split())
    return _installation(requirement, [command])


def restore_requirements(case: Case, package: str) -> Advice:
    """Ask for an installed package again, so that the installer meets its requirements."""
    plan = planner.satisfy_requirements(case.stack, [package])
    return planned("restore_requirements", "align-versions", plan, package=package)


def match_jaxlib(case: Case) -> Advice:
    """Install the jaxlib, and any plugin, that go with the installed jax."""
    release = case.version("jax")
    if release and planner.is_jax_cpu_only(case.stack):
        plan = planner.align_jaxlib(case.stack, release)
    else:
        plan = planner.gpu_build(case.stack, FRAMEWORKS["jax"], release)
    return planned("match_jaxlib", "align-versions", plan)


def install_from_conda(requirement: str) -> Advice:
    return _installation(requirement, [planner.conda(requirement)])


def install_onnxruntime_gpu(case: Case) -> Advice:
    return Advice(
        "onnxruntime_gpu", "install-library", commands=planner.onnxruntime_gpu(case.stack)
    )


def preload_conda_libstdcxx(case: Case) -> Advice | None:
    """Return None if the environment is known not to be conda's."""
    if case.stack.installer not in ("conda", None):
        return None
    preload = 'export LD_PRELOAD="$CONDA_PREFIX/lib/libstdc++.so.6"'
    commands = [planner.conda("libstdcxx-ng"), preload]
    return Advice("conda_libstdcxx", "install-library", commands=commands)


def upgrade_caller(case: Case, issue: str, dependency: str) -> Advice:
    """Make the library that failed on the dependency's interface fit the dependency."""
    if fix := match_by_date(case, issue, dependency):
        return fix
    caller = _caller(case, issue, dependency)
    facts = {"package": caller, "owner": dependency}
    return planned_upgrade(case, caller, dependency) or Advice(
        "upgrade_caller", "align-versions", facts=facts, wording="unlisted"
    )


def match_by_date(case: Case, issue: str, dependency: str) -> Advice | None:
    """Move the failing library or its dependency. None unless both versions are known."""
    library = package_of(case, _caller(case, issue, dependency))
    fixes = close_gap(case, library, package_of(case, dependency) or dependency)
    return fixes[0] if fixes else None


def change_caller(case: Case, issue: str, bound: str) -> Advice | None:
    """Return the first of `fixes_for_bound`, for the library in the issue's traceback."""
    return fixes_for_bound(case, bound, _caller(case, issue, parse_requirement(bound).name))[0]


def pin_dependency(case: Case, issue: str, bound: str) -> Advice | None:
    """Return the second of `fixes_for_bound`, for the library in the issue's traceback."""
    return fixes_for_bound(case, bound, _caller(case, issue, parse_requirement(bound).name))[1]


def fixes_for_bound(
    case: Case, bound: str, caller: str | None
) -> tuple[Advice | None, Advice | None]:
    """Return two fixes, best first, for code that needs a bound such as `numpy<2`.

    `caller` is the import name of the library that needs it. The first fix is None if installing
    the bound is best.
    """
    requirement, library = parse_requirement(bound), package_of(case, caller)
    dependency = requirement.name
    exact = close_gap(case, library, dependency, requirement.specifier)
    if exact and installed_release(case, library):
        return (exact[0], exact[1]) if len(exact) > 1 else (None, exact[0])
    facts = {"bound": bound, "caller": caller, "owner": dependency}
    is_upper_bound = "<" in bound
    upgrade = planned_upgrade(case, caller, dependency, bound) if is_upper_bound else None
    if exact:
        moves_framework = dependency in FRAMEWORK_PACKAGES or changes_other_framework(exact[0])
        return upgrade if moves_framework else None, exact[0]
    if dependency == "jax":
        return upgrade, _pin_jax(case, bound, caller)
    if dependency == "keras" and (with_keras := _tensorflow_with(case, requirement)):
        bound = facts["bound"] = with_keras
    if not can_install(case, bound):
        return upgrade, _without_wheel(case, bound, caller)
    facts["python"] = None if case.stack.python else _last_python(case, bound)
    if dependency in ("torch", "torchvision", "torchaudio"):
        plan = planner.torch_within(case.stack, bound)
        return upgrade, planned("pin", "align-versions", plan, **facts)
    if not planner.is_ruled_out(case.stack, bound):
        plan = planner.install_within_bounds(case.stack, bound)
        pin = planned("pin", "align-versions", plan, **facts)
        return upgrade if "breaks_another" in plan.notes else None, pin
    name = "newer_caller" if is_upper_bound else "older_caller"
    return upgrade or Advice(name, "align-versions", facts=facts), older_jax(case, bound)


def planned_upgrade(
    case: Case, caller: str | None, dependency: str, bound: str | None = None
) -> Advice | None:
    """Upgrade a library whose version is unknown.

    Return None unless it is in the release data, and has had a release since the dependency left
    the bound behind.
    """
    library = package_of(case, caller)
    if library is None or library in FRAMEWORK_PACKAGES or installed_release(case, library):
        return None
    offered = packages.installable_releases(library, case.stack.python, case.stack.system)
    changed_on = removal_date(dependency, parse_requirement(bound).specifier) if bound else None
    if not offered or (changed_on and offered[-1].date < changed_on + MIN_TIME_TO_ADAPT):
        return None
    name = caller if caller and caller.lower() == library else library  # as in tensorboardX
    plan = planner.upgrade_package(case.stack, name)
    return planned("upgrade_caller", "align-versions", plan, package=name, owner=dependency)


def can_install(case: Case, bound: str) -> bool:
    """Return False if no release within the bound has a wheel for the job's Python."""
    requirement, stack = parse_requirement(bound), case.stack
    if stack.python is None or not packages.is_listed(requirement.name):
        return True
    offered = packages.installable_releases(requirement.name, stack.python, stack.system)
    return any(release.version in requirement.specifier for release in offered)


def _tensorflow_with(case: Case, keras: Requirement) -> str | None:
    """Turn a bound on Keras into one on TensorFlow, which requires the Keras of its own series."""
    (limit, *others) = keras.specifier
    is_tied = versions.at_least(limit.version, FIRST_KERAS_TIED_TO_TENSORFLOW)
    if others or not is_tied or not case.stack.may_run("tensorflow"):
        return None
    if versions.below(limit.version, "3"):
        return f"tensorflow{limit}"
    is_keras_3 = Version(limit.version) == Version("3")
    series = versions.series_of(FIRST_TENSORFLOW_WITH_KERAS_3)
    return f"tensorflow{limit.operator}{series}" if is_keras_3 else None


def _pin_jax(case: Case, bound: str, caller: str | None) -> Advice:
    """Move JAX to the nearest release within a bound that has one limit."""
    (limit,) = parse_requirement(bound).specifier
    is_upper_bound = limit.operator == "<"
    release = (
        planner.last_release_before(limit.version) if is_upper_bound else Version(limit.version)
    )
    plan = planner.install_jax_release(case.stack, release) if release else planner.Plan()
    if release is None or (is_upper_bound and versions.at_least(plan.release, limit.version)):
        return Advice("port", "fix-code", facts={"caller": caller, "gone": limit.version})
    return planned("pin", "align-versions", plan, bound=bound, caller=caller, python=None)


def _without_wheel(case: Case, bound: str, caller: str | None) -> Advice:
    """Change the code or the Python, since this Python cannot have the bound."""
    owner, python = parse_requirement(bound).name, _last_python(case, bound)
    facts = {"bound": bound, "caller": caller, "owner": owner, "python": python}
    return Advice("without_wheel", "fix-code", facts=facts)


def _last_python(case: Case, bound: str) -> str | None:
    """Return the newest Python that has a wheel within an upper bound."""
    requirement = parse_requirement(bound)
    within = [
        release
        for release in packages.installable_releases(requirement.name, None, case.stack.system)
        if release.version in requirement.specifier
    ]
    if not within or "<" not in bound or within[-1].has_wheel(ANY_LATER_PYTHON, case.stack.system):
        return None
    return within[-1].newest_python(case.stack.system)


def reinstall_extension(case: Case, package: str | None = None, issue: str = "") -> Advice:
    """Reinstall a compiled package for the installed framework.

    `package` is its import name. With `issue`, it is the package that the issue's message is about.
    """
    if issue:
        package = failing_extension(case, _last_event(case, issue))
    extension = EXTENSIONS.get(package or "")
    facts = {"package": extension.package if extension else package}
    if extension is None or extension.kind == "python":
        return Advice("reinstall_extension", "align-versions", facts=facts, wording="unlisted")
    plan = planner.matching_build(case.stack, extension)
    name = "its_pytorch" if "its_pytorch" in plan.notes else "reinstall_extension"
    return planned(name, "align-versions", plan, **facts)


def rebuild_with_kernels(case: Case, issue: str) -> Advice:
    return replace(reinstall_extension(case, issue=issue), name="rebuild_with_kernels")


def build_from_source(case: Case, issue: str) -> Advice | None:
    """Compile the package that the message names. None unless it is a known compiled package."""
    extension = EXTENSIONS.get(attribution.package_in(_last_event(case, issue)) or "")
    if extension is None or extension.kind != "compiled":
        return None
    plan = planner.matching_build(case.stack, extension)
    return planned("build_from_source", "align-versions", plan, package=extension.package)


def failing_extension(case: Case, event: Event) -> str | None:
    """Return the import name of the package that failed: from the message, or its traceback."""
    named: str = getattr(event, "fields", {}).get("package", "").lower()
    if named and not named.startswith("_"):  # a private module, such as `_C`, names no package
        return named
    caller = attribution.caller_of(case, event, apart_from=("torch", "tensorflow"))
    return attribution.package_in(event) or caller


def _installation(requirement: str, commands: list[str]) -> Advice:
    facts = {"requirement": requirement}
    return Advice("install_package", "install-library", commands=commands, facts=facts)


def _last_event(case: Case, issue: str) -> Event:
    event: Event = case.messages(issue_message(issue))[-1]
    return event


def _caller(case: Case, issue: str, dependency: str) -> str | None:
    return calling_library(case, _last_event(case, issue), dependency)
