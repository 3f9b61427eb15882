"""The job's real Python environment. This module only reads it."""

from __future__ import annotations

import contextlib
import csv
import functools
import json
import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from logdoctor.data.packages import providers_of
from logdoctor.environment.packages import InstalledPackage, installed_packages, package_facts
from logdoctor.repair.change import CannotTry, PackageChanges
from logdoctor.repair.swap import bytecode_files

TIMEOUT_S = 60
DESCRIBE_LAYOUT = """
import sys
sys.path[:] = filter(None, sys.path)
import json, os, site, sysconfig
sites = [*site.getsitepackages(), site.getusersitepackages()]
marker = os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")
print()
print(json.dumps({
    "prefix": sys.prefix,
    "site": sysconfig.get_path("purelib"),
    "sites": [entry for entry in sys.path if entry in sites],
    "is_managed": sys.prefix == sys.base_prefix and os.path.exists(marker),
    "python": "%d.%d.%d" % sys.version_info[:3],
}))
"""


@dataclass(frozen=True)
class Package:
    version: str
    requires: tuple[str, ...]


class Environment:
    """Raises `CannotTry` for an interpreter whose packages logdoctor must not change."""

    def __init__(self, python: str) -> None:
        self.python = python
        layout = _layout(python)
        self.prefix = Path(layout["prefix"]).resolve()
        self.site = Path(layout["site"]).resolve()
        self.sites = list(dict.fromkeys(Path(site).resolve() for site in layout["sites"]))
        is_standard = self.site.name == "site-packages" and self.prefix in self.site.parents[2:3]
        if layout["is_managed"] or not is_standard:
            raise CannotTry(f"the system manages the packages of {python}")
        self.facts = package_facts(python, os.environ)
        self._markers = {
            "python_version": self.facts["python"],
            "python_full_version": layout["python"],
            "extra": "",
        }
        self._installed = installed_packages(python, os.environ)
        self.versions = {name: package.version for name, package in self._installed.items()}
        self._known: dict[tuple[str, str], Package] = {}
        self.remember_requirements(self._installed)

    def remember_requirements(self, packages: Mapping[str, InstalledPackage]) -> None:
        """Keep the requirements of these releases, which a trial has installed."""
        for name, package in packages.items():
            if (name, package.version) not in self._known:
                known = Package(package.version, tuple(package.requirements))
                self._known[name, package.version] = known

    def packages_after(self, changes: PackageChanges) -> dict[str, Package]:
        """A release that has never been installed has no known requirements."""
        return {
            name: self._known.get((name, version), Package(version, ()))
            for name, version in {**self.versions, **changes}.items()
            if version
        }

    def requirements_of(self, package: Package) -> Iterator[Requirement]:
        """Yield those that apply without extras, with canonical names."""
        for requirement in filter(None, map(parse_requirement, package.requires)):
            with contextlib.suppress(KeyError, ValueError):
                if requirement.marker is None or requirement.marker.evaluate(self._markers):
                    yield requirement

    def unmet(self, changes: PackageChanges) -> set[tuple[str, Requirement]]:
        """Return each package with a requirement of its that is not met after the changes."""
        packages = self.packages_after(changes)
        return {
            (name, requirement)
            for name, package in packages.items()
            for requirement in self.requirements_of(package)
            if not _is_met(requirement, packages.get(requirement.name))
        }

    def broken_by(self, changes: PackageChanges) -> set[tuple[str, Requirement]]:
        return self.unmet(changes) - self._unmet_now

    @functools.cached_property
    def _unmet_now(self) -> set[tuple[str, Requirement]]:
        return self.unmet({})

    @functools.cached_property
    def immovable(self) -> dict[str, str]:
        """The packages that must stay as they are, each with the reason."""
        reasons = {}
        for name, package in self._installed.items():
            if package.installer == "conda":
                reasons[name] = f"conda manages {name}"
            elif not (package.is_from_index and self._recorded_files(name)):
                reasons[name] = f"{name} did not come from a package index"
            elif Path(str(package.distribution.locate_file(""))).resolve() != self.site:
                reasons[name] = f"{name} is installed outside {self.prefix}"
        return reasons

    def providers(self, module: str) -> list[str]:
        """Return the installed packages that provide a top-level module."""
        listed = [name for name in providers_of(module) if name in self.versions]
        return self._providers.get(module) or listed

    def files_of(self, packages: Iterable[str]) -> set[str]:
        """Return the packages' files that exist, bytecode included, relative to the prefix."""
        paths = set()
        for name in self.versions.keys() & set(packages):
            for file in self._recorded_files(name):
                path = Path(os.path.normpath(self.site / file))
                if path.is_relative_to(self.prefix) and (path.is_file() or path.is_symlink()):
                    paths |= {path, *bytecode_files(path)}
                if file.count("/") == 1 and file.endswith(".dist-info/RECORD"):
                    paths |= {other for other in path.parent.rglob("*") if other.is_file()}
        for folder in {path.parent for path in paths}:
            if not folder.resolve().is_relative_to(self.prefix):
                raise CannotTry(f"{folder} is a link to a folder outside the environment")
        return {str(path.relative_to(self.prefix)) for path in paths}

    @functools.cached_property
    def _providers(self) -> dict[str, list[str]]:
        providers: dict[str, list[str]] = {}
        for name in self._installed:
            files = (file for file in self._recorded_files(name) if file.endswith((".py", ".so")))
            for module in {file.partition("/")[0].partition(".")[0] for file in files}:
                providers.setdefault(module, []).append(name)
        return providers

    def _recorded_files(self, name: str) -> list[str]:
        with contextlib.suppress(OSError, ValueError, csv.Error):
            text = self._installed[name].distribution.read_text("RECORD") or ""
            return [row[0] for row in csv.reader(text.splitlines()) if row]
        return []


@functools.cache
def parse_requirement(line: str) -> Requirement | None:
    """Return None for an invalid requirement, or one with a URL."""
    with contextlib.suppress(ValueError):
        requirement = Requirement(line)
        requirement.name = canonicalize_name(requirement.name)
        return None if requirement.url else requirement
    return None


def _is_met(requirement: Requirement, package: Package | None) -> bool:
    with contextlib.suppress(ValueError):
        return package is not None and requirement.specifier.contains(package.version, True)
    return True


def _layout(python: str) -> Any:
    try:
        output = subprocess.check_output(
            [python, "-c", DESCRIBE_LAYOUT],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=TIMEOUT_S,
        )
        return json.loads(output.splitlines()[-1])
    except (IndexError, OSError, ValueError, subprocess.SubprocessError) as error:
        raise CannotTry(f"{python} could not be inspected") from error
