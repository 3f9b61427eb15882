"""Ask uv which packages must change to meet a request.

uv works on a stand-in for the environment, which holds only each package's name, version and
requirements. So it can plan on top of changes that have not been applied.
"""

from __future__ import annotations

import datetime
import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from packaging.utils import canonicalize_name

from logdoctor.data.packages import find_release
from logdoctor.history.changes import is_public_package
from logdoctor.repair.change import CannotTry, PackageChanges
from logdoctor.repair.environment import Environment, Package, parse_requirement
from logdoctor.repair.installer import Installer, NoSolution

PLANNED = re.compile(r"^ ([+-]) ([\w.-]+)(?:==(\S+))?", re.MULTILINE)
EXTRA = re.compile(r"""extra == ["']([\w.-]+)""")
VERSION = re.compile(r"\d[\w.!+]*", re.ASCII)
MAX_ROUNDS = 8


@dataclass(frozen=True)
class Request:
    requirements: Sequence[str]
    options: Sequence[str] = ()  # for `uv pip install`
    optional: Sequence[str] = ()  # installed packages to resolve too, unless that is impossible
    as_if_not_installed: Collection[str] = ()  # uv chooses these packages' versions anew


class Resolver:
    def __init__(self, environment: Environment, installer: Installer, folder: Path) -> None:
        self._environment = environment
        self._installer = installer
        self._venv = folder / "plan"
        self._pinned = dict(environment.immovable)  # why, for each package that must not change
        self._lookups: dict[str, tuple[bool, datetime.date | None]] = {}

    def release_date(self, name: str, version: str) -> datetime.date | None:
        if release := find_release(name, version):
            return release.date
        return None if name in self._pinned else self._look_up(name, version)[1]

    def remove(self, base: PackageChanges, names: Sequence[str]) -> PackageChanges:
        self._refuse_pinned(names)
        changes = {**base, **dict.fromkeys(names)}
        return {n: new for n, new in changes.items() if new or n in self._environment.versions}

    def resolve(self, base: PackageChanges, request: Request) -> PackageChanges:
        """Return `base` with the changes that the request needs.

        A package whose requirements would break is changed too, where uv can do that.
        """
        dropped: set[str] = set()
        best: PackageChanges | None = None
        for _ in range(MAX_ROUNDS):
            try:
                changes = self._plan(base, request)
            except NoSolution as error:
                # uv's explanation names the packages in the conflict.
                words = set(re.findall(r"[\w-]+", error.output))
                conflicting = words.intersection(request.optional)
                if not conflicting:
                    if best is None:
                        self._refuse_pinned(sorted(words))
                        raise
                    break
                dropped |= conflicting
                optional = [name for name in request.optional if name not in dropped]
                request = replace(request, optional=optional)
                continue
            if self._pin_packages_not_on_index(changes):
                continue
            best = changes
            broken = {name for name, _ in self._environment.broken_by(changes)}
            broken -= {*request.optional, *dropped, *self._pinned}
            if not broken or "--no-deps" in request.options:
                break
            request = replace(request, optional=[*request.optional, *sorted(broken)])
        if best is None:
            raise NoSolution("")
        self._refuse_pinned(list(best))
        return best

    def _refuse_pinned(self, names: Sequence[str]) -> None:
        if pinned := [name for name in names if name in self._pinned]:
            raise CannotTry(self._pinned[pinned[0]])

    def _pin_packages_not_on_index(self, changes: PackageChanges) -> bool:
        """Pin each package whose installed release the index lacks. Return True if there is one.

        The index's package of that name may be a stranger's.
        """
        installed = self._environment.versions
        unknown = (name for name in changes if name in installed and not is_public_package(name))
        not_on_index = [
            name
            for name in unknown
            if name not in self._pinned and not self._look_up(name, installed[name])[0]
        ]
        for name in not_on_index:
            self._pinned[name] = f"the package index has no wheel of {name} {installed[name]}"
        return bool(not_on_index)

    def _look_up(self, name: str, version: str) -> tuple[bool, datetime.date | None]:
        key = f"{name}=={version}"
        if key not in self._lookups:
            self._lookups[key] = self._installer.look_up(name, version)
        return self._lookups[key]

    def _plan(self, base: PackageChanges, request: Request) -> PackageChanges:
        packages = self._environment.packages_after(base)
        packages = {name: p for name, p in packages.items() if VERSION.fullmatch(p.version)}
        hidden = set(request.as_if_not_installed) - self._pinned.keys()
        visible = {name: package for name, package in packages.items() if name not in hidden}
        self._write_stand_in(base, request, visible)
        pinned = self._venv / "pinned.txt"
        pinned.write_text(
            "".join(f"{n}=={packages[n].version}\n" for n in self._pinned if n in packages)
        )
        files = [str(pinned), *self._installer.constraint_files]
        arguments = [*request.options, *(f"--constraints={file}" for file in files)]
        output = self._installer.dry_run(
            self._venv, [*arguments, "--", *request.requirements, *request.optional]
        )
        planned = [(sign, canonicalize_name(n), new) for sign, n, new in PLANNED.findall(output)]
        replaced = {name for sign, name, _ in planned if sign == "-"}
        changes = dict(base)
        for name, version in ((name, new) for sign, name, new in planned if sign == "+"):
            if not version:
                raise CannotTry(f"it would install {name} from a URL")
            is_reinstall = name in replaced and packages[name].version == version
            if version != self._environment.versions.get(name) or is_reinstall:
                changes[name] = version
            else:
                changes.pop(name, None)
        return changes

    def _write_stand_in(
        self, base: PackageChanges, request: Request, packages: Mapping[str, Package]
    ) -> None:
        """A requirement that is unmet already is left out, unless its package is asked for."""
        if not self._venv.exists():
            self._installer.create_venv(self._venv)
        site = next(self._venv.glob("lib/*/site-packages"))
        for folder in site.glob("*.dist-info"):
            shutil.rmtree(folder)
        named = {wanted.name for wanted in map(parse_requirement, request.requirements) if wanted}
        unmet = {pair for pair in self._environment.unmet(base) if pair[0] not in named}
        for name, package in packages.items():
            requirements = filter(None, map(parse_requirement, package.requires))
            lines = [str(needed) for needed in requirements if (name, needed) not in unmet]
            fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {package.version}"]
            fields += [f"Provides-Extra: {extra}" for extra in set(EXTRA.findall("\n".join(lines)))]
            fields += [f"Requires-Dist: {line}" for line in lines]
            folder = site / f"{name.replace('-', '_')}-{package.version}.dist-info"
            folder.mkdir()
            (folder / "METADATA").write_text("\n".join(fields) + "\n", encoding="utf-8")
