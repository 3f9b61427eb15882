"""Write the table of GPU builds from the metadata of the package index. `make wheels` runs it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from packaging.metadata import RawMetadata, parse_email
from packaging.requirements import Requirement
from packaging.version import Version
from pypi_simple import DistributionPackage, NoMetadataError, PyPISimple
from remotezip import RemoteZip

TABLE = Path(__file__).parents[1] / "logdoctor/data/wheels.tsv"
HEADER = """\
# Made by `make wheels`. Each row is a release whose x86-64 Linux wheels bring NVIDIA's libraries.
# framework\trelease\tpythons\tcuda\tcudnn
"""
# The project whose metadata names NVIDIA's libraries, and the first release that does.
PROJECTS = (
    ("jax", "jax-cuda12-plugin", "0.4.30"),
    ("jax", "jax-cuda13-plugin", "0.7.0"),
    ("tensorflow", "tensorflow", "2.14"),
    ("pytorch", "torch", "1.13"),
)
LINUX_WHEEL = re.compile(r"-cp3(\d+)-[^-]+-manylinux[^-]*x86_64\.whl")
CUDA_RUNTIME = re.compile(r"nvidia-cuda-runtime(-cu\d+)?|cuda-toolkit")
CUDNN = re.compile(r"nvidia-cudnn-cu(\d+)")


def releases(index: PyPISimple, project: str, first: str) -> dict[str, list[DistributionPackage]]:
    found: dict[str, list[DistributionPackage]] = {}
    for wheel in index.get_project_page(project).packages:
        if wheel.version and LINUX_WHEEL.search(wheel.filename) and not wheel.is_yanked:
            version = Version(wheel.version)
            if version >= Version(first) and not version.is_prerelease:
                found.setdefault(wheel.version, []).append(wheel)
    return dict(sorted(found.items(), key=lambda pair: Version(pair[0])))


def metadata(index: PyPISimple, wheel: DistributionPackage) -> RawMetadata:
    try:
        return parse_email(index.get_package_metadata_bytes(wheel, verify=False))[0]
    except NoMetadataError:
        with RemoteZip(wheel.url) as archive:
            name = next(path for path in archive.namelist() if path.endswith("-info/METADATA"))
            return parse_email(archive.read(name))[0]


def lower_bound(requirements: list[Requirement], name: re.Pattern[str]) -> str | None:
    """Return the lowest major and minor version that the requirement of this name allows."""
    for requirement in requirements:
        if not name.fullmatch(requirement.name):
            continue
        for bound in requirement.specifier:
            if bound.operator in ("==", ">=", "~="):
                return ".".join([*bound.version.split("."), "0"][:2])
    return None


def row(index: PyPISimple, wheels: list[DistributionPackage]) -> list[str] | None:
    """Return a release's Python range, CUDA and cuDNN, or None if it does not require cuDNN."""
    requirements = list(map(Requirement, metadata(index, wheels[0]).get("requires_dist", [])))
    majors = [found[1] for needed in requirements if (found := CUDNN.fullmatch(needed.name))]
    if not majors:
        return None
    minors = {int(found[1]) for wheel in wheels if (found := LINUX_WHEEL.search(wheel.filename))}
    cuda = lower_bound(requirements, CUDA_RUNTIME) or f"{majors[0]}.0"
    return [f"3.{min(minors)}-3.{max(minors)}", cuda, lower_bound(requirements, CUDNN) or ""]


def table_rows() -> Iterator[str]:
    with PyPISimple() as index, ThreadPoolExecutor(8) as pool:
        for framework, project, first in PROJECTS:
            found = releases(index, project, first)
            rows = pool.map(lambda wheels: row(index, wheels), found.values())
            for release, cells in zip(found, rows, strict=True):
                if cells:
                    yield "\t".join([framework, release, *cells]) + "\n"


if __name__ == "__main__":
    TABLE.write_text(HEADER + "".join(table_rows()), encoding="utf-8")
