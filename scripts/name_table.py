"""Write the table of which JAX releases have which public names, by reading their source.

`make wheels` runs it. It needs a Python that can parse the newest JAX.
"""

from __future__ import annotations

import ast
import tarfile
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from packaging.version import Version
from pypi_simple import DistributionPackage, PyPISimple

TABLE = Path(__file__).parents[1] / "logdoctor/data/jax_names.tsv"
HEADER = """\
# Made by `make wheels`. The public names that came or went since JAX 0.2.
# module\tfirst release that has them\tfirst that no longer does\tnames
"""
FIRST_RELEASE = Version("0.2")
MAX_MODULE_DEPTH = 3  # as in `jax.experimental.maps`; deeper modules change with every release


def releases(index: PyPISimple) -> dict[Version, DistributionPackage]:
    files = (file for file in index.get_project_page("jax").packages if not file.is_yanked)
    found = {Version(file.version): file for file in files if file.version}
    return {v: found[v] for v in sorted(found) if v >= FIRST_RELEASE and not v.is_prerelease}


def archive_files(archive: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            yield from ((PurePosixPath(name), wheel.read(name)) for name in wheel.namelist())
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if file := tar.extractfile(member):
                yield PurePosixPath(member.name.partition("/")[2]), file.read()


def deprecated_names(deprecations: ast.Dict) -> Iterator[str]:
    """Yield the deprecated names that still work. JAX gives a removed one the value None."""
    for name, entry in zip(deprecations.keys, deprecations.values, strict=True):
        if isinstance(name, ast.Constant) and not ast.unparse(entry).endswith(", None)"):
            yield str(name.value)


def defined_names(statements: list[ast.stmt]) -> Iterator[str]:
    """Yield the names that a module's statements define or re-export at run time."""
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.ImportFrom):
            is_own = node.level or (node.module or "").startswith("jax")
            yield from (n.asname or n.name for n in node.names if is_own or n.asname == n.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [target.id for target in targets if isinstance(target, ast.Name)]
            if names == ["_deprecations"] and isinstance(node.value, ast.Dict):
                names = list(deprecated_names(node.value))
            yield from names
        elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            yield from defined_names(node.orelse)
        elif isinstance(node, ast.If | ast.Try):
            yield from defined_names([*node.body, *node.orelse])


def public_names(index: PyPISimple, package: DistributionPackage) -> set[str]:
    names: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, package.filename)
        index.download_package(package, archive, verify=False)
        for path, source in archive_files(archive):
            parts = [part for part in path.with_suffix("").parts if part != "__init__"]
            if path.suffix == ".py" and parts[0] == "jax" and len(parts) <= MAX_MODULE_DEPTH:
                module = ".".join(parts)
                names |= {module, *(f"{module}.{n}" for n in defined_names(ast.parse(source).body))}
    return {name for name in names if "._" not in name and "*" not in name}


def table_rows() -> Iterator[str]:
    with PyPISimple() as index, ThreadPoolExecutor(4) as pool:
        packages = releases(index)
        found = list(pool.map(lambda file: public_names(index, file), packages.values()))
    versions = [*map(str, packages), ""]
    spans: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for name in sorted(set().union(*found)):
        positions = [position for position, names in enumerate(found) if name in names]
        since = versions[positions[0]] if positions[0] else ""
        gone = versions[positions[-1] + 1]
        module, _, last = name.rpartition(".")
        if (since or gone) and module in found[-1]:  # a removed module is listed without its names
            spans[module, since, gone].append(last)
    yield from ("\t".join([*span, " ".join(names)]) + "\n" for span, names in sorted(spans.items()))


if __name__ == "__main__":
    TABLE.write_text(HEADER + "".join(table_rows()), encoding="utf-8")
