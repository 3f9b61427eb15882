"""Write the release data of the packages in `packages.txt`. `make wheels` runs it.

Only the metadata of each release is downloaded, with range requests. It is cached, so a later run
fetches only new releases.
"""

from __future__ import annotations

import contextlib
import datetime
import json
import re
import tarfile
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from packaging.metadata import parse_email
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version
from pypi_simple import DistributionPackage, PyPISimple
from remotezip import RemoteZip

Json = dict[str, Any]

PACKAGE_LIST = Path(__file__).with_name("packages.txt")
ARCHIVE = Path(__file__).parents[1] / "logdoctor/data/packages.zip"
CACHE = Path.home() / ".cache/logdoctor-package-table"
FIRST_DATE = datetime.date(2019, 1, 1)
DOWNLOAD_THREADS = 10
# The first pattern that matches a wheel's platform tag names its platforms.
PLATFORMS = {
    r"any": ["any"],
    r"manylinux.*x86_64": ["linux"],
    r"manylinux.*aarch64": ["linux-arm"],
    r"macosx.*universal2": ["macos", "macos-intel"],
    r"macosx.*arm64": ["macos"],
    r"macosx.*(x86_64|intel)": ["macos-intel"],
    r"win_amd64": ["windows"],
}
# Several distributions share each of these folders.
NAMESPACES = ("google", "orbax", "jax_plugins")
# Folders that some wheels install by mistake.
NOT_IMPORTS = re.compile(
    r"tests?|testing|docs?|examples?|benchmarks?|scripts|tools|utils|build|src|third_party|_.*"
)


def package_names() -> list[str]:
    lines = PACKAGE_LIST.read_text(encoding="utf-8").splitlines()
    return [name for line in lines if not line.startswith("#") for name in line.split()]


def upload_date(files: Iterable[DistributionPackage]) -> datetime.date:
    return min(file.upload_time.date() for file in files if file.upload_time)


def final_releases(index: PyPISimple, name: str) -> dict[Version, list[DistributionPackage]]:
    """Return the files of each release since FIRST_DATE, oldest version first."""
    found = defaultdict(list)
    for file in index.get_project_page(name).packages:
        if file.package_type == "wheel" or file.filename.endswith(".tar.gz"):
            with contextlib.suppress(InvalidVersion):
                found[Version(file.version or "")].append(file)
    return {
        version: files
        for version, files in sorted(found.items())
        if not version.is_prerelease and upload_date(files) >= FIRST_DATE
    }


def import_names(paths: Iterable[str]) -> list[str]:
    starts = {tuple(path[:-3].split("/")[:2]) for path in paths if path.endswith(".py")}
    names = {
        ".".join(parts) if parts[0] in NAMESPACES else parts[0]
        for parts in starts
        if not NOT_IMPORTS.fullmatch(parts[0])
    }
    return sorted(name for name in names if re.fullmatch(r"\w+(\.[a-z]\w*)?", name))


def read_wheel(index: PyPISimple, wheel: DistributionPackage) -> Json:
    with RemoteZip(wheel.url, session=index.s, timeout=120) as archive:
        paths = archive.namelist()
        metadata = next(path for path in paths if path.partition("/")[2] == "METADATA")
        requires = parse_email(archive.read(metadata))[0].get("requires_dist", [])
    return {"requires": requires, "imports": import_names(paths)}


def read_source(index: PyPISimple, source: DistributionPackage) -> Json:
    """Read the requirements that setuptools recorded. Those of extras follow a blank line."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, source.filename)
        index.download_package(source, path, timeout=120)
        with tarfile.open(path) as archive:
            for member in archive:
                is_list = re.fullmatch(r"[^/]+/[^/]+\.egg-info/requires\.txt", member.name)
                if is_list and (file := archive.extractfile(member)):
                    lines = file.read().decode().partition("\n[")[0].split("\n")
                    return {"requires": list(filter(None, lines)), "imports": []}
    return {"requires": [], "imports": []}


def contents(index: PyPISimple, files: Sequence[DistributionPackage]) -> Json:
    """Return a release's requirements and import names, from its Linux wheel if it has one."""
    file = max(files, key=lambda f: (f.package_type == "wheel", "linux" in platforms(f), f.url))
    cached = CACHE / f"{file.filename}.json"
    if not cached.exists():
        read = read_wheel if file.package_type == "wheel" else read_source
        cached.write_text(json.dumps(read(index, file)), encoding="utf-8")
    result: Json = json.loads(cached.read_text(encoding="utf-8"))
    return result


def platforms(file: DistributionPackage) -> list[str]:
    tags = file.filename.removesuffix(".whl").rpartition("-")[2].split(".")
    for pattern, names in PLATFORMS.items():
        if file.package_type == "wheel" and any(re.fullmatch(pattern, tag) for tag in tags):
            return names
    return []


def pythons(wheel: DistributionPackage) -> set[str]:
    """Return the Pythons of a wheel. `3.9+` means that one and all later ones."""
    # Some old file names have tags that `packaging` rejects, such as `py36+`.
    interpreters, abi, _ = wheel.filename.split("-")[-3:]
    if abi.endswith("t"):  # for a free-threaded Python
        return set()
    return {
        f"3.{minor or 0}{'+' if kind == 'py' or abi == 'abi3' else ''}"
        for kind, minor in re.findall(r"(cp|py)3(\d*)", interpreters)
    }


def wheel_table(files: Iterable[DistributionPackage]) -> dict[str, list[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    for file in files:
        for platform in platforms(file):
            table[platform] |= pythons(file)
    return {platform: sorted(found) for platform, found in sorted(table.items()) if found}


def python_range(files: Iterable[DistributionPackage]) -> str:
    for file in files:
        with contextlib.suppress(InvalidSpecifier):
            if file.requires_python:
                return str(SpecifierSet(file.requires_python))
    return ""


def known_requirements(declared: Iterable[str], known: Sequence[str]) -> list[str]:
    """Keep the requirements on listed packages, without those of extras."""
    kept = []
    for line in declared:
        with contextlib.suppress(InvalidRequirement):
            requirement = Requirement(line)
            requirement.name = canonicalize_name(requirement.name)
            if requirement.name in known and "extra" not in str(requirement.marker):
                kept.append(str(requirement))
    return kept


def package_data(index: PyPISimple, name: str, known: Sequence[str]) -> tuple[list[Json], set[str]]:
    """Return a package's releases, and the names that its newest wheel is imported by."""
    releases = final_releases(index, name)
    with ThreadPoolExecutor(DOWNLOAD_THREADS) as pool:
        found = list(pool.map(lambda files: contents(index, files), releases.values()))
    rows = [
        {
            "version": str(version),
            "date": upload_date(files).isoformat(),
            "python": python_range(files),
            "wheels": wheel_table(files),
            "requires": known_requirements(content["requires"], known),
            "is_yanked": all(file.is_yanked for file in files),
        }
        for (version, files), content in zip(releases.items(), found, strict=True)
    ]
    imports = [content["imports"] for content in found if content["imports"]]
    return rows, set(imports[-1] if imports else [name.replace("-", "_")])


def write_member(archive: zipfile.ZipFile, name: str, value: object) -> None:
    """A `ZipInfo` has a fixed time, so the same data gives the same file."""
    text = json.dumps(value, separators=(",", ":"))
    archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, compresslevel=9)


def main() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    names = package_names()
    with PyPISimple() as index:
        packages = {name: package_data(index, name, names) for name in names}
    summary = {
        "date": max(row["date"] for rows, _ in packages.values() for row in rows),
        "imports": {name: sorted(imports) for name, (_, imports) in packages.items()},
    }
    with zipfile.ZipFile(ARCHIVE, "w") as archive:
        write_member(archive, "index.json", summary)
        for name, (rows, _) in packages.items():
            write_member(archive, f"releases/{name}.json", rows)


if __name__ == "__main__":
    main()
