"""The releases of the frameworks and of the libraries around them, read from `packages.zip`.

`scripts/package_table.py` generates the file. A package's releases are loaded on first use.
Package names are canonical, such as `flash-attn`.
"""

from __future__ import annotations

import datetime
import functools
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

if TYPE_CHECKING:
    from packaging.requirements import Requirement

ARCHIVE = Path(__file__).with_name("packages.zip")
# For an unknown Python, markers are evaluated for this one.
USUAL_PYTHON = "3.11"
# By system: its platforms in the data, and the values of its environment markers.
PLATFORMS = {"linux": ("linux",), "macos": ("macos", "macos-intel"), "windows": ("windows",)}
MARKERS = {
    "linux": {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "x86_64"},
    "macos": {"sys_platform": "darwin", "platform_system": "Darwin", "platform_machine": "arm64"},
    "windows": {"sys_platform": "win32", "platform_system": "Windows", "platform_machine": "AMD64"},
}


@dataclass(frozen=True, eq=False)
class Release:
    """One release of a package. `python` and `system` arguments are as in `Stack`, or None."""

    package: str
    version: Version
    date: datetime.date
    python_range: str  # a specifier, such as `>=3.9`
    wheels: Mapping[str, Sequence[str]]  # Pythons by platform. `3.9+` includes all later ones.
    requires: Sequence[str]  # only on packages in the data, and without extras
    is_yanked: bool

    def __str__(self) -> str:
        return f"{self.package} {self.version}"

    @property
    def is_newer_than_data(self) -> bool:
        """True for a `nearest_release` that came after the data was generated."""
        return self.version > releases_of(self.package)[-1].version

    def has_wheel(self, python: str | None = None, system: str | None = None) -> bool:
        """Return True if it has a wheel for this Python and system, by default any and Linux."""
        if python and not self.allows_python(python):
            return False
        platforms = ("any", *PLATFORMS[_system(system)])
        tags = [tag for platform in platforms for tag in self.wheels.get(platform, ())]
        return any(python is None or _is_for_python(tag, python) for tag in tags)

    def newest_python(self, system: str | None = None) -> str | None:
        """Return the newest Python that it has a wheel for, or None if that has no limit."""
        tags = [tag for name in PLATFORMS[_system(system)] for tag in self.wheels.get(name, ())]
        return max((tag for tag in tags if not tag.endswith("+")), key=Version, default=None)

    def allows_python(self, python: str) -> bool:
        """Assume a late patch release, since a range such as `>=3.9.2` allows nearly all."""
        return f"{python}.99" in SpecifierSet(self.python_range)

    def requirements(
        self, python: str | None = None, system: str | None = None
    ) -> Mapping[str, SpecifierSet]:
        """Return the versions that it allows of each package that it requires."""
        return _requirements(self, python or USUAL_PYTHON, _system(system))


def data_date() -> datetime.date:
    """Return the date of the newest release in the data."""
    return datetime.date.fromisoformat(_index()["date"])


def is_listed(package: str | None) -> bool:
    return package in _index()["imports"]


def providers_of(module: str) -> list[str]:
    """Return the packages that may provide a module such as `haiku.nets`, the usual one first.

    A namespace such as `google` gives all the packages in it.
    """
    return [
        package
        for package, imports in _index()["imports"].items()
        if any(_is_within(module, name) or _is_within(name, module) for name in imports)
    ]


@functools.cache
def releases_of(package: str) -> Sequence[Release]:
    """Return the final releases since 2019, lowest version first. Empty if it is not listed."""
    if not is_listed(package):
        return ()
    return tuple(
        Release(
            package=package,
            version=Version(row["version"]),
            date=datetime.date.fromisoformat(row["date"]),
            python_range=row["python"],
            wheels=row["wheels"],
            requires=row["requires"],
            is_yanked=row["is_yanked"],
        )
        for row in _read(f"releases/{package}.json")
    )


def find_release(package: str, version: Version | str | None) -> Release | None:
    """Look up a release, ignoring a local suffix such as `+cu121`."""
    wanted = _parse_version(version)
    return next((release for release in releases_of(package) if release.version == wanted), None)


@functools.cache
def nearest_release(package: str, version: str) -> Release | None:
    """Describe any version, such as a nightly, by the closest release that is not after it."""
    wanted = _parse_version(version)
    if wanted is None:
        return None
    final = max(wanted, Version(wanted.base_version))
    earlier = [release for release in releases_of(package) if release.version <= final]
    if not earlier:
        return None
    found = replace(earlier[-1], version=wanted)
    return replace(found, date=data_date()) if found.is_newer_than_data else found


def installable_releases(
    package: str, python: str | None = None, system: str | None = None
) -> list[Release]:
    """Return the releases that have a wheel for this Python and system, and are not yanked."""
    return [
        release
        for release in releases_of(package)
        if not release.is_yanked and release.has_wheel(python, system)
    ]


def _parse_version(version: Version | str | None) -> Version | None:
    try:
        return Version(Version(str(version)).public)
    except InvalidVersion:
        return None


def _system(system: str | None) -> str:
    return system if system in PLATFORMS else "linux"


def _is_for_python(tag: str, python: str) -> bool:
    if tag.endswith("+"):
        return Version(python) >= Version(tag.removesuffix("+"))
    return tag == python


def _is_within(module: str, parent: str) -> bool:
    return f"{module}.".startswith(f"{parent}.")


@functools.cache
def _requirements(release: Release, python: str, system: str) -> dict[str, SpecifierSet]:
    markers = {**MARKERS[system], "python_version": python, "python_full_version": f"{python}.99"}
    allowed: dict[str, SpecifierSet] = {}
    for requirement in map(parse_requirement, release.requires):
        if requirement.marker is None or requirement.marker.evaluate(markers):
            name = requirement.name
            allowed[name] = allowed.get(name, SpecifierSet()) & requirement.specifier
    return allowed


@functools.cache
def parse_requirement(text: str) -> Requirement:
    """Parse text such as `numpy<2`. The result is shared, so do not change it."""
    from packaging.requirements import Requirement  # slow to import, and many logs need none

    return Requirement(text)


@functools.cache
def _index() -> Any:
    return _read("index.json")


def _read(member: str) -> Any:
    with zipfile.ZipFile(ARCHIVE) as archive:
        return json.loads(archive.read(member))
