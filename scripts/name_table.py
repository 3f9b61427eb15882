"""Write the tables of which releases have which names and keyword arguments.

`make wheels` runs it for every project. To run it for some, name them. It needs a Python that can
parse the newest releases. `logdoctor/data/names.py` describes the format.
"""

from __future__ import annotations

import functools
import gc
import gzip
import re
import sys
import tarfile
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from packaging.version import Version
from pypi_simple import DistributionPackage, PyPISimple

from scripts.api_reader import ANY_KEYWORD, Keywords, Module, Release, parse_module

FOLDER = Path(__file__).parents[1] / "logdoctor/data/names"
SKIPPED_FOLDERS = re.compile(r"/(tests?|testing/_internal|include|examples|benchmarks)/|_test\.py$")


@dataclass(frozen=True)
class Project:
    name: str  # on the package index
    first: str  # the oldest release that is read
    every_release: bool = False  # otherwise, only the first of each minor series
    depth: int = 3  # names are read from modules this deep, and modules are listed one deeper
    unread: tuple[str, ...] = ()  # modules that are too large to read for their keywords
    needs_stubs: bool = False  # its modules compute their names, and its stubs list them
    # Folders that the package puts on its own path, with the folder that each stands for.
    merged: Mapping[str, str] = field(default_factory=dict)

    @property
    def module(self) -> str:
        return self.name.replace("-", "_")


PROJECTS = (
    Project("jax", "0.2", every_release=True, depth=4),
    Project("numpy", "1.20", needs_stubs=True),
    Project("scipy", "1.5"),
    Project("keras", "2.2", merged={"keras/api/": "keras/"}),
    Project("flax", "0.3", every_release=True),
    Project("optax", "0.0.9", every_release=True, depth=2),
    Project("huggingface-hub", "0.10"),
    Project("transformers", "4.0", unread=("transformers.models",)),
    Project("torch", "1.7"),
    Project("torchvision", "0.8"),
    Project("torchaudio", "0.8"),
    Project("pytorch-lightning", "1.0"),
    Project("accelerate", "0.10"),
    Project("diffusers", "0.10", unread=("diffusers.pipelines",)),
    Project("peft", "0.2"),
    Project("trl", "0.4"),
    Project("datasets", "2.0", depth=2),
    Project("chex", "0.1", every_release=True, depth=1),
    Project("ml-dtypes", "0.1", every_release=True, depth=1),
    Project(
        "tensorflow",
        "2.2",
        depth=2,
        unread=("tensorflow.python",),
        merged={"tensorflow/_api/v2/": "tensorflow/"},
    ),
)


@dataclass
class Api:
    names: set[str]
    signatures: dict[str, Keywords]


def releases(index: PyPISimple, project: Project) -> dict[str, DistributionPackage]:
    """Return one file for each release or series, oldest first."""
    by_version = defaultdict(list)
    for file in index.get_project_page(project.name).packages:
        if file.version and not file.is_yanked and file.filename.endswith((".whl", ".tar.gz")):
            by_version[Version(file.version)].append(file)
    found: dict[str, DistributionPackage] = {}
    for version, files in sorted(by_version.items()):
        if version >= Version(project.first) and not version.is_prerelease:
            label = str(version) if project.every_release else f"{version.major}.{version.minor}"
            found.setdefault(label, min(files, key=_download_order))
    return found


def _download_order(file: DistributionPackage) -> tuple[bool, bool, int]:
    """Prefer a wheel for macOS, which has the same Python files and no CUDA libraries.

    Of those, take the largest: some of TensorFlow's only require another package.
    """
    is_for_macos, size = "macosx" in file.filename, file.size or 0
    return not file.filename.endswith(".whl"), not is_for_macos, -size if is_for_macos else size


def python_files(archive: Path) -> Iterator[tuple[str, bytes]]:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            paths = (path for path in wheel.namelist() if path.endswith((".py", ".pyi")))
            yield from ((path, wheel.read(path)) for path in paths)
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name.endswith((".py", ".pyi")) and (file := tar.extractfile(member)):
                yield member.name.partition("/")[2].removeprefix("src/"), file.read()


def module_files(project: Project, archive: Path, preferred: str) -> dict[str, tuple[str, bytes]]:
    """Return each module's source, with the package from which its relative imports start."""
    modules: dict[str, tuple[str, bytes]] = {}
    files = python_files(archive)
    for path, source in sorted(files, key=lambda file: not file[0].endswith(preferred)):
        if path.startswith(f"{project.module}/") and not SKIPPED_FOLDERS.search(path):
            merged = (path.replace(folder, target) for folder, target in project.merged.items())
            for place in (path, *merged):
                module = place.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
                modules.setdefault(module, (path.rpartition("/")[0].replace("/", "."), source))
    return modules


@functools.lru_cache(maxsize=5000)
def parsed(package: str, source: bytes) -> Module:
    """Many files are the same from one release to the next."""
    return parse_module(source, package)


def read_api(project: Project, files: Mapping[str, tuple[str, bytes]]) -> Api:
    sources = {module: source for module, (_, source) in files.items()}
    release = Release(sources, lambda module: parsed(*files[module]), project.unread)
    api = Api(set(), {})
    for module in files:
        parts = module.split(".")
        is_private = "._" in module or ".src." in module
        api.names.update(".".join(parts[: end + 1]) for end in range(project.depth + 1))
        if len(parts) > min(project.depth, 3 if is_private else project.depth):
            continue
        for name in release.names_in(module):
            if name.isidentifier() and not name.startswith("__"):
                api.names.add(f"{module}.{name}")
            if not (is_private or name.startswith("_")):
                signatures = release.signatures(module, name).items()
                api.signatures |= {f"{module}.{key}": value for key, value in signatures}
    return api


def download_api(index: PyPISimple, project: Project, file: DistributionPackage) -> Api:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, file.filename)
        index.download_package(file, archive, verify=False)
        api = read_api(project, module_files(project, archive, ".py"))
        if not project.needs_stubs:
            return api
        # Stubs alone are not enough, since they leave out what is deprecated.
        stubs = read_api(project, module_files(project, archive, ".pyi"))
        return Api(api.names | stubs.names, stubs.signatures | api.signatures)


def name_spans(apis: Sequence[Api]) -> Iterator[tuple[str, int, int]]:
    """Yield each name that did not come and go with its module, with its range of positions."""
    positions = defaultdict(list)
    for position, api in enumerate(apis):
        for name in api.names:
            positions[name].append(position)
    for name, found in positions.items():
        start, end = found[0], found[-1] + 1
        if found != positions.get(name.rpartition(".")[0], found) and (start or end < len(apis)):
            yield name, start, end


def keyword_spans(apis: Sequence[Api]) -> Iterator[tuple[str, int, int]]:
    """Yield each keyword that some release of its function rejects, as `function.keyword=`."""
    history: dict[str, dict[int, Keywords]] = defaultdict(dict)
    for position, api in enumerate(apis):
        for function, keywords in api.signatures.items():
            history[function][position] = keywords
    for function, signatures in history.items():
        for keyword in frozenset.union(*signatures.values()) - {ANY_KEYWORD}:
            named = [position for position, known in signatures.items() if keyword in known]
            rejecting = [
                position
                for position, known in signatures.items()
                if known.isdisjoint((keyword, ANY_KEYWORD))
            ]
            start = named[0] if any(position < named[0] for position in rejecting) else 0
            end = next((position for position in rejecting if position > named[-1]), len(apis))
            if (start, end) != (0, len(apis)):
                yield f"{function}.{keyword}=", start, end


def table(project: Project, apis: Mapping[str, Api]) -> str:
    labels, in_order = [*apis, ""], list(apis.values())
    rows = defaultdict(list)
    for name, start, end in sorted([*name_spans(in_order), *keyword_spans(in_order)]):
        owner, _, last = name.rpartition(".")
        rows[owner, labels[start] if start else "", labels[end]].append(last)
    lines = ("\t".join([*key, " ".join(names)]) for key, names in sorted(rows.items()))
    return "\n".join([project.name, *lines, ""])


def main(wanted: Sequence[str]) -> None:
    gc.set_threshold(200_000)  # collecting while syntax trees are built doubles the time
    FOLDER.mkdir(exist_ok=True)
    with PyPISimple() as index:
        for project in (project for project in PROJECTS if not wanted or project.name in wanted):
            files = releases(index, project)
            apis = {label: download_api(index, project, file) for label, file in files.items()}
            compressed = gzip.compress(table(project, apis).encode(), mtime=0)
            (FOLDER / f"{project.module}.tsv.gz").write_bytes(compressed)
            print(f"{project.name}: {len(apis)} releases, {len(compressed)} bytes", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
