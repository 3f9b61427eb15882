"""One rule: what its file declares, and its code, which is loaded only when a job calls for it."""

from __future__ import annotations

import ast
import functools
import hashlib
import importlib
import importlib.util
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from logdoctor.errors import LogdoctorError
from logdoctor.index import indexed

DECLARATIONS = ("READS", "APPLIES_TO")


@dataclass(frozen=True, eq=False)
class Rule:
    path: Path
    is_sites: bool
    reads: tuple[str, ...] | None  # None if it does not say, and so always runs
    applies_to: tuple[str, ...]

    @classmethod
    def at(cls, path: Path, *, is_sites: bool) -> Rule:
        declared = _declarations(path)
        reads = declared.get("READS")
        if reads is not None:
            reads = tuple(name for each in reads for name in _expanded(each, path))
        return cls(path, is_sites, reads, declared.get("APPLIES_TO", ()))

    @functools.cached_property
    def cause(self) -> str:
        return self.path.stem.replace("_", "-")

    @property
    def family(self) -> str:
        return self.path.parent.name

    @property
    def template(self) -> Path:
        return self.path.with_suffix(".j2")

    def mistake(self, what: str) -> LogdoctorError:
        return LogdoctorError(f"{self.path}: {what}")


@functools.cache
def _declarations(path: Path) -> dict[str, tuple[str, ...]]:
    try:
        source = path.read_bytes().decode("utf-8-sig", errors="replace")
        declared = indexed(_read_declarations, source)
    except OSError as error:
        raise LogdoctorError(f"{path}: {error.strerror}") from error
    except SyntaxError as error:
        raise LogdoctorError(f"{path}: broken rule: SyntaxError: {error}") from error
    except ValueError as error:
        raise LogdoctorError(f"{path}: {error}") from error
    return {name: tuple(strings) for name, strings in declared.items()}


def _read_declarations(source: str) -> dict[str, list[str]]:
    """Read them without running the file, so that the rule can be loaded later or never."""
    declared = {}
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in DECLARATIONS:
                items = value.elts if isinstance(value, ast.Tuple | ast.List) else [None]
                strings = [each.value if isinstance(each, ast.Constant) else None for each in items]
                if not all(isinstance(each, str) for each in strings):
                    raise ValueError(f'{name} must be a tuple of plain strings, such as ("one",)')
                declared[name] = list(map(str, strings))
    return declared


def _expanded(name: str, path: Path) -> tuple[str, ...]:
    """The name of a helper beside the rule stands for all that the helper reads."""
    if not name.startswith("_"):
        return (name,)
    return _declarations(path.with_name(f"{name}.py")).get("READS", (name,))


def module_at(path: Path) -> ModuleType:
    """Its folder becomes a package, so that rules can share helpers with `from . import`."""
    package = f"logdoctor_rules_{hashlib.sha256(os.fsencode(path.parent)).hexdigest()[:12]}"
    folder = sys.modules.setdefault(package, ModuleType(package))
    folder.__path__ = [str(path.parent)]
    try:
        if "." not in path.stem:
            return importlib.import_module(f"{package}.{path.stem}")
        spec = importlib.util.spec_from_file_location(f"{package}_{path.stem}", path)
        assert spec and spec.loader
        sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    except Exception as error:
        raise LogdoctorError(f"{path}: broken rule: {type(error).__name__}: {error}") from error
    return module
