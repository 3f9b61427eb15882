"""Work out which other installed packages must change along with one, from the release data.

An installer checks only the packages in its command, and takes the newest release that a bound
allows. This module checks every installed package that is in the data, and prefers releases from
one date, since those were tested together.
"""

from __future__ import annotations

import datetime
import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from packaging.specifiers import SpecifierSet

from logdoctor.data import packages
from logdoctor.data.packages import Release
from logdoctor.data.versions import below
from logdoctor.environment.stack import Stack

Changes = dict[str, Release]  # the new release of each package that changes

ANY_VERSION = SpecifierSet()
MAX_CHANGES = 40
# These install the same files, so an environment needs only one of them.
TENSORFLOW_BUILDS = ("tensorflow", "tensorflow-cpu")
JAX = ("jax", "jaxlib")
FRAMEWORKS = (*JAX, *TENSORFLOW_BUILDS, "torch")
FRAMEWORK_BUILDS = (("jax",), ("torch",), TENSORFLOW_BUILDS)
# Code that was compiled before NumPy 2's first release candidate cannot load it.
FIRST_BUILDS_FOR_NUMPY_2 = datetime.date(2024, 3, 31)
# NumPy keeps a deprecated name for this long, so it need not go all the way back.
NUMPY_DEPRECATION_PERIOD = datetime.timedelta(days=365)
FIRST_JAX_FOR_SCIPY_1_13 = "0.4.24"


@dataclass(frozen=True)
class Resolver:
    """Finds releases that suit the job's Python and system, and each other."""

    stack: Stack
    has_build: Callable[[Release], bool]  # for the job's device

    @functools.cached_property
    def installed(self) -> dict[str, Release]:
        """The packages in the data, apart from JAX's plugins, which the JAX planner installs."""
        found = (packages.nearest_release(*item) for item in self.stack.packages.items())
        return {
            release.package: release
            for release in found
            if release and not release.package.startswith("jax-cuda")
        }

    def resolve(
        self,
        wanted: Mapping[str, SpecifierSet],
        date: datetime.date,
        kept: Collection[str] = (),
    ) -> Changes | None:
        """Move the wanted packages to their releases of this date, and others only if they must.

        Return None if that is impossible without changing a package in `kept`.
        """
        settled = {name: self.installed[name] for name in kept if name in self.installed}
        pending = list(wanted)
        while pending and len(settled) <= MAX_CHANGES:
            name = pending.pop(0)
            if name in settled:
                continue
            # A framework that moves only to suit another package moves as little as it can.
            is_forced = name in FRAMEWORKS and wanted.keys().isdisjoint(FRAMEWORKS)
            target = self.installed[name].date if is_forced else date
            if name == "numpy" and name != next(iter(wanted)):
                target += NUMPY_DEPRECATION_PERIOD
            candidates = self.candidates(name, wanted.get(name, ANY_VERSION), target)
            chosen = next((new for new in candidates if self._fits(new, settled)), None)
            if chosen is None:
                return None
            settled[name] = chosen
            date = series_date(chosen) if is_forced else date
            pending += (old.package for old in self.installed.values() if self._clash(chosen, old))
            pending.sort(key=lambda other: other not in FRAMEWORKS)
        if pending:
            return None
        return {name: new for name, new in settled.items() if self._is_change(new)}

    def candidates(self, name: str, bound: SpecifierSet, date: datetime.date) -> Iterator[Release]:
        """Yield the releases from that date backwards, and then the later ones."""
        offered = packages.installable_releases(name, self.stack.python, self.stack.system)
        allowed = [release for release in offered if release.version in bound]
        known_series = {_series(release) for release in offered if release.date <= date}
        earlier = [release for release in allowed if _series(release) in known_series]
        later = [release for release in allowed if _series(release) not in known_series]
        return filter(self.has_build, [*reversed(earlier), *later])

    def requirements(self, release: Release) -> dict[str, SpecifierSet]:
        """Return what a release needs of other packages, including what it does not declare."""
        needed = dict(release.requirements(self.stack.python, self.stack.system))
        for name, bound in _undeclared_limits(release, needed):
            needed[name] = needed.get(name, ANY_VERSION) & SpecifierSet(bound)
        for build in TENSORFLOW_BUILDS:
            if build in needed:
                needed |= dict.fromkeys(TENSORFLOW_BUILDS, needed[build])
        return needed

    def required_by(self, names: Iterable[str]) -> set[str]:
        """Return these packages, and the installed ones that they need directly or indirectly."""
        found: set[str] = set()
        pending = list(names)
        while pending:
            name = pending.pop()
            if name in self.installed and name not in found:
                found.add(name)
                pending += self.requirements(self.installed[name])
        return found

    def _fits(self, new: Release, settled: Mapping[str, Release]) -> bool:
        has_clash = any(self._clash(new, other) for other in settled.values())
        return not (has_clash or self._adds_framework(new))

    def _clash(self, first: Release, second: Release) -> bool:
        if first.package == second.package:
            return False
        return not (self._allows(first, second) and self._allows(second, first))

    def _allows(self, release: Release, other: Release) -> bool:
        bound = self.requirements(release).get(other.package, ANY_VERSION)
        return bound.contains(other.version, prereleases=True)

    def _is_change(self, new: Release) -> bool:
        old = self.installed.get(new.package)
        return old is None or old.version != new.version

    def _adds_framework(self, new: Release) -> bool:
        """Return True if installing it would pull in a framework, or a second build of one."""
        present = self.stack.packages
        if self.stack.interpreter is None:
            return False  # a pasted list may leave out any package
        declared = new.requirements(self.stack.python, self.stack.system)
        for builds in FRAMEWORK_BUILDS:
            if builds[0] in declared and present.keys().isdisjoint(builds):
                return True
        added = (packages.releases_of(name)[-1] for name in declared if name not in present)
        return "tensorflow" not in present and any(
            "tensorflow" in release.requirements() for release in added
        )


def series_date(release: Release) -> datetime.date:
    """Return the date of the first release that differs from this one only in bug fixes."""
    others = packages.releases_of(release.package)
    dates = (other.date for other in others if _series(other) == _series(release))
    return min(dates, default=release.date)


def _series(release: Release) -> tuple[int, ...]:
    """From version 1 on, a patch release only fixes bugs. JAX's 0.4.x changed much more."""
    version = release.version
    return (version.major, version.minor) if version.major else version.release


def _undeclared_limits(release: Release, declared: Collection[str]) -> list[tuple[str, str]]:
    limits = []
    uses_numpy = "numpy" in declared or release.package == "torch"
    is_compiled = bool(release.wheels) and "any" not in release.wheels
    if uses_numpy and is_compiled and release.date < FIRST_BUILDS_FOR_NUMPY_2:
        limits.append(("numpy", "<2"))
    if release.package == "jax":
        has_twin = packages.find_release("jaxlib", release.version) is not None
        limits.append(("jaxlib", f"{'==' if has_twin else '<='}{release.version}"))
        if below(release.version, FIRST_JAX_FOR_SCIPY_1_13):
            limits.append(("scipy", "<1.13"))
    if release.package in TENSORFLOW_BUILDS:
        limits.append((release.package, f"=={release.version}"))
    return limits
