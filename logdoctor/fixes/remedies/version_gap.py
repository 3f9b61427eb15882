"""Fixes for a library and a dependency that do not fit, where the installed versions are known.

Either side can move. Taking the newer one back to the other's date restores a pair that was tested
together, so that comes first unless it disturbs more of the environment than the upgrade does.
"""

from __future__ import annotations

import datetime

from packaging.specifiers import SpecifierSet

from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Advice
from logdoctor.analysis.version_gap import (
    FIRST_TENSORFLOW_WITH_KERAS_3,
    gap_between,
    installed_release,
    package_of,
    predates_keras_3,
)
from logdoctor.data import packages
from logdoctor.data.packages import Release
from logdoctor.fixes.planner import Plan, changes
from logdoctor.fixes.planner.resolver import ANY_VERSION, FRAMEWORKS
from logdoctor.fixes.remedies.software import planned


def close_gap(
    case: Case, library: str | None, dependency: str, bound: SpecifierSet = ANY_VERSION
) -> list[Advice]:
    """Return the fixes that have a command, best first.

    `library` is None for the user's code, or for a package that is not in the release data. `bound`
    gives the dependency's releases that have what the code needs, if that is known.
    """
    caller, installed = installed_release(case, library), installed_release(case, dependency)
    if installed is None:
        return []
    if bound and installed.version not in bound:
        is_too_new = not any(r.version > installed.version for r in _within(dependency, bound))
    elif not bound and (gap := gap_between(case, library, dependency)):
        is_too_new = gap.is_library_older
    else:
        return []
    find_fixes = _for_newer_dependency if is_too_new else _for_older_dependency
    return [fix for fix in find_fixes(case, caller, installed, bound) if fix]


def removal_date(dependency: str, bound: SpecifierSet) -> datetime.date | None:
    """Return the date of the first release that is above the bound."""
    last = max((release.version for release in _within(dependency, bound)), default=None)
    above = (r for r in packages.releases_of(dependency) if last and r.version > last)
    return min((release.date for release in above), default=None)


def changes_other_framework(fix: Advice) -> bool:
    """Return True if a fix from `close_gap` moves a framework only to suit another package."""
    plan = fix.facts["plan"]
    return isinstance(plan, Plan) and _changes_other_framework(plan)


def _for_newer_dependency(
    case: Case, library: Release | None, dependency: Release, bound: SpecifierSet
) -> list[Advice | None]:
    changed_on = removal_date(dependency.package, bound) or dependency.date
    date = changed_on - datetime.timedelta(days=1)
    if library is None:
        plan = changes.move_to_date(case.stack, dependency.package, date, bound)
        return [_advice("hold_dependency", plan, library, dependency)]
    held, bound = _package_to_hold(case, library, dependency, bound)
    name = library.package
    hold = changes.move_to_date(
        case.stack, held.package, min(date, library.date), bound, kept=[name], library=name
    )
    upgrade = changes.catch_up(case.stack, name, dependency, since=changed_on)
    fixes = [
        _advice("hold_dependency", hold, library, held),
        _advice("upgrade_library", upgrade, library, dependency),
    ]
    return fixes[::-1] if hold and _is_disruptive(case, hold, library, held) else fixes


def _for_older_dependency(
    case: Case, library: Release | None, dependency: Release, bound: SpecifierSet
) -> list[Advice | None]:
    stack, name = case.stack, dependency.package
    later = bound & SpecifierSet(f">{dependency.version}")
    if library is None:
        date = min(release.date for release in _within(name, later))
        plan = changes.move_to_date(stack, name, date, later)
        return [_advice("upgrade_dependency", plan, library, dependency)]
    upgrade = changes.move_to_date(stack, name, library.date, later, kept=[library.package])
    hold = changes.move_to_date(
        stack,
        library.package,
        dependency.date,
        SpecifierSet(f"<{library.version}"),
        kept=[name, *changes.other_frameworks(library.package)],
        library=library.package,
    )
    fixes = [
        _advice("upgrade_dependency", upgrade, library, dependency),
        _advice("hold_library", hold, library, dependency),
    ]
    return fixes[::-1] if upgrade and _changed(upgrade) & {*FRAMEWORKS} else fixes


def _package_to_hold(
    case: Case, library: Release, dependency: Release, bound: SpecifierSet
) -> tuple[Release, SpecifierSet]:
    """Return the dependency and its earlier releases, or TensorFlow's for a user of Keras 2."""
    tensorflow = installed_release(case, package_of(case, "tensorflow"))
    if dependency.package == "keras" and tensorflow and predates_keras_3(case, library):
        return tensorflow, SpecifierSet(f"<{FIRST_TENSORFLOW_WITH_KERAS_3}")
    return dependency, bound & SpecifierSet(f"<{dependency.version}")


def _is_disruptive(case: Case, hold: Plan, library: Release, held: Release) -> bool:
    """Return True if the plan downgrades PyTorch, or packages that the library does not use."""
    used = changes.resolver_for(case.stack).required_by([library.package, held.package])
    changed = _changed(hold)
    return bool(changed - used) or "torch" in changed or _changes_other_framework(hold)


def _changes_other_framework(plan: Plan) -> bool:
    return bool(_changed(plan) & changes.other_frameworks(plan.changes[0].package))


def _changed(plan: Plan) -> set[str]:
    return {change.package for change in plan.changes}


def _within(package: str, bound: SpecifierSet) -> list[Release]:
    return [release for release in packages.releases_of(package) if release.version in bound]


def _advice(
    name: str, plan: Plan | None, library: Release | None, dependency: Release
) -> Advice | None:
    if plan is None:
        return None
    facts = {"library": library, "dependency": dependency, "change": plan.changes[0]}
    return planned(name, "align-versions", plan, **facts)
