"""Plan one command that moves an installed package to another release, with all that it needs."""

from __future__ import annotations

import datetime
import functools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from logdoctor.data import packages
from logdoctor.data.packages import Release, parse_requirement
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import jax
from logdoctor.fixes.planner.builds import install_jax_release
from logdoctor.fixes.planner.installers import Change, Plan, install, with_requirements, with_uv
from logdoctor.fixes.planner.resolver import (
    ANY_VERSION,
    FRAMEWORKS,
    JAX,
    TENSORFLOW_BUILDS,
    Changes,
    Resolver,
    series_date,
)

# A library that is this much newer than a framework may need a later one than it declares.
MAX_LIBRARY_LEAD = datetime.timedelta(days=120)
MAX_DEPENDENCY_LEAD = datetime.timedelta(days=550)  # over JAX, before it removes what JAX uses
TIME_TO_ADAPT = datetime.timedelta(days=90)  # for a library, after a dependency's release
FIRST_TENSORFLOW_WITH_EXTRA = (2, 15)


def resolver_for(stack: Stack) -> Resolver:
    return Resolver(stack, functools.partial(_has_build, stack))


def move_to_date(
    stack: Stack,
    package: str,
    date: datetime.date,
    bound: SpecifierSet = ANY_VERSION,
    *,
    kept: Collection[str] = (),
    library: str | None = None,
) -> Plan | None:
    """Install the package's release of this date, or the nearest one within the bound.

    `library` is the one that failed. Those of its own dependencies that are much newer than the
    job's framework go back too. Return None if nothing would change, or the packages conflict.
    """
    resolver = resolver_for(stack)
    changes = resolver.resolve({package: bound}, date, kept)
    if not changes or package not in changes:
        return None
    # The job's Python may have no release from that date, but only a later one.
    date = max(date, series_date(changes[package]))
    too_new = _newer_than_framework(resolver, changes, library, date)
    too_new |= _outgrown_by_jax(resolver, changes, library)
    wanted = {package: SpecifierSet(f"=={changes[package].version}")}
    wanted |= dict.fromkeys(sorted(too_new - {package, *kept}), ANY_VERSION)
    return _plan(resolver, resolver.resolve(wanted, date, kept) or changes)


def move_to_newest(stack: Stack, package: str, bound: SpecifierSet) -> Plan | None:
    """Upgrade to the newest release that the frameworks allow."""
    resolver = resolver_for(stack)
    return _upgrade(resolver, package, resolver.candidates(package, bound, packages.data_date()))


def catch_up(stack: Stack, library: str, dependency: Release, since: datetime.date) -> Plan | None:
    """Upgrade a library to a release that was made for this dependency, and not before `since`."""
    resolver, best_date = resolver_for(stack), dependency.date + TIME_TO_ADAPT
    offered = resolver.candidates(library, ANY_VERSION, packages.data_date())
    nearest_first = sorted(
        (release for release in offered if release.date >= since),
        key=lambda release: (release.date < dependency.date, abs(release.date - best_date)),
    )
    return _upgrade(resolver, library, nearest_first, kept=[dependency.package])


def move_within_bounds(stack: Stack, bounds: Sequence[str]) -> Plan | None:
    """Apply bounds such as `numpy<2`, with the other packages that would then not fit.

    Return None if the bounds are enough by themselves, or a framework would have to change.
    """
    resolver, requirements = resolver_for(stack), list(map(parse_requirement, bounds))
    wanted = {requirement.name: requirement.specifier for requirement in requirements}
    if any(r.extras or r.name not in resolver.installed for r in requirements):
        return None
    kept = set.intersection(*map(other_frameworks, wanted))
    changes = resolver.resolve(wanted, packages.data_date(), kept)
    return _plan(resolver, changes) if changes and changes.keys() - wanted.keys() else None


def align_jaxlib(stack: Stack, release: Version) -> Plan:
    """Install the jaxlib of this JAX release, or move both to the nearest release that has one."""
    resolver = resolver_for(stack)
    known = packages.nearest_release("jax", str(release))
    bound = SpecifierSet(f">={release}")
    changes = resolver.resolve({"jax": bound}, known.date) if known else None
    if not changes:
        return Plan([install(stack, f"jax[cpu]=={release}")])
    plan = _plan(resolver, changes)
    if "jax" not in changes:
        return plan
    return replace(plan, notes=["other_release", *plan.notes], release=str(changes["jax"].version))


def other_frameworks(package: str) -> set[str]:
    """Return the frameworks' packages, without those that must move together with this one."""
    together = next((group for group in (JAX, TENSORFLOW_BUILDS) if package in group), [package])
    return {*FRAMEWORKS} - {*together}


def _upgrade(
    resolver: Resolver, package: str, choices: Iterable[Release], kept: Collection[str] = ()
) -> Plan | None:
    """Install the first choice that is newer than the installed release, and that resolves."""
    installed = resolver.installed.get(package)
    if installed is None:
        return None
    kept = {*other_frameworks(package), *kept}
    for new in choices:
        wanted = {package: SpecifierSet(f"=={new.version}")}
        if new.version > installed.version and (found := resolver.resolve(wanted, new.date, kept)):
            return _plan(resolver, found)
    return None


def _newer_than_framework(
    resolver: Resolver, changes: Changes, library: str | None, date: datetime.date
) -> set[str]:
    after = resolver.installed | changes
    found = set()
    for name in resolver.required_by([library] if library else []) - {*FRAMEWORKS}:
        needed = resolver.requirements(after[name])
        dates = [after[other].date for other in FRAMEWORKS if other in needed and other in after]
        if dates and after[name].date > max(*dates, date) + MAX_LIBRARY_LEAD:
            found.add(name)
    return found


def _outgrown_by_jax(resolver: Resolver, changes: Changes, library: str | None) -> set[str]:
    """Return the dependencies that are too new for a JAX that fails or is being moved.

    Unlike the other frameworks, JAX declares no upper bounds.
    """
    after = resolver.installed | changes
    if "jax" not in after or not (library == "jax" or "jax" in changes):
        return set()
    return {
        name
        for name, bound in resolver.requirements(after["jax"]).items()
        if name in after and name not in JAX
        if after[name].version not in bound
        or series_date(after[name]) > after["jax"].date + MAX_DEPENDENCY_LEAD
    }


def _has_build(stack: Stack, release: Release) -> bool:
    """Return False for a framework release that would not run on the job's device."""
    if release.package not in FRAMEWORKS:
        return True
    if release.package in JAX:
        return _has_jax_build(stack, release)
    return not (stack.is_from_conda or stack.is_on("rocm", "tpu"))


def _has_jax_build(stack: Stack, release: Release) -> bool:
    jaxlib = packages.find_release("jaxlib", release.version)
    if jaxlib is None or not jaxlib.has_wheel(stack.python, stack.system):
        return False
    if jax.is_jax_cpu_only(stack):
        return True
    if release.version not in jax.offered_releases():
        return False
    plan = install_jax_release(stack, release.version)
    return plan.release == str(release.version) and "python" not in plan.notes


def _plan(resolver: Resolver, changes: Changes) -> Plan:
    stack, installed = resolver.stack, resolver.installed
    # These require `tensorflow`, which would overwrite the files of tensorflow-cpu.
    has_only_cpu_build = "tensorflow-cpu" in installed and "tensorflow" not in installed
    apart = [
        new for new in changes.values() if has_only_cpu_build and "tensorflow" in new.requirements()
    ]
    pins = [_requirement(stack, new) for new in changes.values() if new not in apart]
    pins += (
        f"{name}=={installed[name].version}"
        for name in FRAMEWORKS
        if name in installed and name not in changes
    )
    plan = _install(stack, changes, pins)
    commands = list(plan.commands)
    if apart:
        alone = (_requirement(stack, new) for new in apart)
        commands.append(install(stack, *alone, options=["--no-deps"]))
    listed = [
        Change(name, stack.packages.get(name), str(new.version), new.date)
        for name, new in changes.items()
    ]
    is_beyond_data = any(
        installed[name].is_newer_than_data for name in (*changes, *FRAMEWORKS) if name in installed
    )
    plan = replace(plan, commands=commands, changes=listed)
    return plan.with_notes(
        "also_changes" if plan.other_changes else None, "old_data" if is_beyond_data else None
    )


def _install(stack: Stack, changes: Changes, pins: list[str]) -> Plan:
    """Install these releases. A framework that changes keeps its kind of build."""
    if "jax" in changes and not jax.is_jax_cpu_only(stack):
        others = [pin for pin in pins if pin.partition("==")[0] not in JAX]
        return with_requirements(stack, install_jax_release(stack, changes["jax"].version), *others)
    # PyTorch's own index marks its builds with a suffix, such as `+cpu` or `+cu121`.
    backend = stack.packages.get("torch", "").partition("+")[2]
    if backend and not changes.keys().isdisjoint(("torch", "torchvision", "torchaudio")):
        choice = "cpu" if backend.startswith("cpu") else "auto"
        return Plan(with_uv(stack, *pins, options=[f"--torch-backend={choice}"]))
    return Plan([install(stack, *pins)])


def _requirement(stack: Stack, new: Release) -> str:
    """TensorFlow's extra brings the new release's NVIDIA libraries, if the old one had them."""
    has_libraries = "nvidia-cuda-nvcc-cu12" in stack.packages and "torch" not in stack.packages
    has_extra = new.package == "tensorflow" and new.version.release >= FIRST_TENSORFLOW_WITH_EXTRA
    extra = "[and-cuda]" if has_libraries and has_extra else ""
    return f"{new.package}{extra}=={new.version}"
