"""The unmet requirements of an interpreter's installed packages, as `pip check` finds them."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator, Mapping
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from logdoctor.knowledge.extensions import is_known_package
from logdoctor.machine.model import Conflict
from logdoctor.machine.software import ask_interpreter

# The version comes first, as `ask_interpreter` expects. The working directory may hold a json.py.
DESCRIBE = """
import sys
sys.path[:] = filter(None, sys.path)
import json, os, platform
markers = {
    "implementation_name": sys.implementation.name,
    "implementation_version": "%d.%d.%d" % sys.implementation.version[:3],
    "os_name": os.name,
    "platform_machine": platform.machine(),
    "platform_python_implementation": platform.python_implementation(),
    "python_full_version": "%d.%d.%d" % sys.version_info[:3],
    "python_version": "%d.%d" % sys.version_info[:2],
    "sys_platform": sys.platform,
}
print(markers["python_version"], json.dumps([markers, sys.path]), sep="\\n")
"""


def find_conflicts(python: str, env: Mapping[str, str]) -> tuple[Conflict, ...]:
    markers, path = json.loads(ask_interpreter(python, DESCRIBE, env)[1])
    installed = _installed(path)
    found = []
    for name, (version, declared) in sorted(installed.items()):
        for requirement in _applicable(declared, markers):
            dependency = canonicalize_name(requirement.name)
            present = installed[dependency][0] if dependency in installed else None
            if not _is_met(requirement, present):
                found.append(
                    Conflict(
                        package=name,
                        version=version,
                        dependency=dependency,
                        specifier=str(requirement.specifier),
                        installed=present,
                    )
                )
    return tuple(found)


def without_unknown_names(conflict: Conflict) -> Conflict:
    """A package that logdoctor does not know may be a private one."""
    update: dict[str, str | None] = {}
    if not is_known_package(conflict.package):
        update |= {"package": None, "version": None}
    if not is_known_package(conflict.dependency):
        update |= {"dependency": None, "specifier": "", "installed": None}
    return conflict.model_copy(update=update)


def _installed(path: list[str]) -> dict[str, tuple[str, list[str]]]:
    """Each package's version and requirements. The first on the path wins."""
    found: dict[str, tuple[str, list[str]]] = {}
    for distribution in metadata.distributions(path=path):
        # An interrupted install leaves a folder with missing or broken metadata.
        with contextlib.suppress(OSError, TypeError, ValueError):
            fields = distribution.metadata
            if "Name" in fields and "Version" in fields:
                entry = (fields["Version"], distribution.requires or [])
                found.setdefault(canonicalize_name(fields["Name"]), entry)
    return found


def _applicable(declared: list[str], markers: dict[str, str]) -> Iterator[Requirement]:
    """Without extras, since nothing records which were installed, and without invalid lines."""
    for line in declared:
        with contextlib.suppress(KeyError, ValueError):
            requirement = Requirement(line)
            if requirement.marker is None or requirement.marker.evaluate(markers | {"extra": ""}):
                yield requirement


def _is_met(requirement: Requirement, version: str | None) -> bool:
    if version is None:
        return False
    with contextlib.suppress(ValueError):
        return requirement.specifier.contains(Version(version), prereleases=True)
    return True  # a version that cannot be compared
