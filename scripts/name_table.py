"""Writes which releases of JAX have which public names, from their source.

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
HEADING = """\
# Made by `make wheels`. The public names that came or went since JAX 0.2.
# module\tfirst release that has them\tfirst that no longer does\tnames
"""
FIRST = Version("0.2")
DEEPEST = 3  # `jax.experimental.maps`; what lies below such modules changes with every release


def releases(index: PyPISimple) -> dict[Version, DistributionPackage]:
    files = (each for each in index.get_project_page("jax").packages if not each.is_yanked)
    found = {Version(each.version): each for each in files if each.version}
    return {v: found[v] for v in sorted(found) if v >= FIRST and not v.is_prerelease}


def sources(archive: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            yield from ((PurePosixPath(name), wheel.read(name)) for name in wheel.namelist())
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if file := tar.extractfile(member):
                yield PurePosixPath(member.name.partition("/")[2]), file.read()


def still_served(deprecations: ast.Dict) -> Iterator[str]:
    """JAX lists a deprecated name with a message and its value, which is None once it is gone."""
    for name, entry in zip(deprecations.keys, deprecations.values, strict=True):
        if isinstance(name, ast.Constant) and not ast.unparse(entry).endswith(", None)"):
            yield str(name.value)


def bound(statements: list[ast.stmt]) -> Iterator[str]:
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.ImportFrom):
            is_own = node.level or (node.module or "").startswith("jax")
            yield from (n.asname or n.name for n in node.names if is_own or n.asname == n.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [each.id for each in targets if isinstance(each, ast.Name)]
            if names == ["_deprecations"] and isinstance(node.value, ast.Dict):
                names = list(still_served(node.value))
            yield from names
        elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            yield from bound(node.orelse)
        elif isinstance(node, ast.If | ast.Try):
            yield from bound([*node.body, *node.orelse])


def public_names(index: PyPISimple, package: DistributionPackage) -> set[str]:
    names: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, package.filename)
        index.download_package(package, archive, verify=False)
        for path, source in sources(archive):
            parts = [part for part in path.with_suffix("").parts if part != "__init__"]
            if path.suffix == ".py" and parts[0] == "jax" and len(parts) <= DEEPEST:
                module = ".".join(parts)
                names |= {module, *(f"{module}.{n}" for n in bound(ast.parse(source).body))}
    return {name for name in names if "._" not in name and "*" not in name}


def lines() -> Iterator[str]:
    with PyPISimple() as index, ThreadPoolExecutor(4) as pool:
        packages = releases(index)
        found = list(pool.map(lambda each: public_names(index, each), packages.values()))
    versions = [*map(str, packages), ""]
    spans: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for name in sorted(set().union(*found)):
        having = [position for position, names in enumerate(found) if name in names]
        since, gone = versions[having[0]] if having[0] else "", versions[having[-1] + 1]
        module, _, last = name.rpartition(".")
        if (since or gone) and module in found[-1]:  # of a module that is gone, its name is enough
            spans[module, since, gone].append(last)
    yield from ("\t".join([*span, " ".join(names)]) + "\n" for span, names in sorted(spans.items()))


if __name__ == "__main__":
    TABLE.write_text(HEADING + "".join(lines()), encoding="utf-8")
