"""The base class of rules, and rules that are written in Python."""

from __future__ import annotations

import abc
import ast
import functools
import hashlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Verdict
from logdoctor.engine.template import Template
from logdoctor.errors import LogdoctorError

DECLARATIONS = ("READS", "APPLIES_TO")

Declarations = dict[str, tuple[str, ...]]


class Rule(abc.ABC):
    """Recognises one cause in a job, and has the text that describes it."""

    issue: str | None = None  # the id of a known issue

    def __init__(self, cause: str, reads: tuple[str, ...] | None, *, is_custom: bool) -> None:
        self.cause = cause
        self.reads = reads  # it runs if the job has one of these messages or fields; None: always
        self.is_custom = is_custom  # from a site's folder

    @property
    def references(self) -> Sequence[str]:
        return ()

    @property
    @abc.abstractmethod
    def path(self) -> Path: ...

    @property
    @abc.abstractmethod
    def template(self) -> Template: ...

    @abc.abstractmethod
    def diagnose(self, case: Case) -> Verdict | None: ...

    def error(self, message: str) -> LogdoctorError:
        return LogdoctorError(f"{self.path}: {message}")


class PythonRule(Rule):
    """A rule in `CAUSE.py`, with its text in `CAUSE.j2`. It is imported only if a job needs it.

    A second rule for the same cause is in `CAUSE__NAME.py`.
    """

    def __init__(self, path: Path, declared: Declarations, *, is_custom: bool) -> None:
        cause = path.stem.partition("__")[0].replace("_", "-")
        super().__init__(cause, declared.get("READS"), is_custom=is_custom)
        self._path = path
        self.applies_to = declared.get("APPLIES_TO", ())
        self.template_path = path.with_suffix(".j2")

    @property
    def path(self) -> Path:
        return self._path

    @property
    def template(self) -> Template:
        return Template(self.template_path)

    @functools.cached_property
    def module(self) -> ModuleType:
        module = import_rule_file(self.path)
        if not callable(getattr(module, "diagnose", None)):
            raise self.error("a rule must define diagnose(case)")
        return module

    def diagnose(self, case: Case) -> Verdict | None:
        verdict = self.module.diagnose(case) if case.stack.allows(self.applies_to) else None
        if not (verdict is None or isinstance(verdict, Verdict)):
            raise TypeError("diagnose() must return None or a Verdict")
        return verdict


def import_rule_file(path: Path) -> ModuleType:
    """Import a file. Its folder becomes a package, so `from . import` reaches its helpers."""
    package = f"logdoctor_rules_{hashlib.sha256(os.fsencode(path.parent)).hexdigest()[:12]}"
    folder = sys.modules.setdefault(package, ModuleType(package))
    folder.__path__ = [str(path.parent)]
    try:
        if "." not in path.stem:
            return importlib.import_module(f"{package}.{path.stem}")
        # A name with a dot in it would be taken for a subpackage.
        spec = importlib.util.spec_from_file_location(f"{package}_{path.stem}", path)
        assert spec and spec.loader
        sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    except Exception as error:
        raise LogdoctorError(f"{path}: broken rule: {type(error).__name__}: {error}") from error
    return module


def declarations_of(path: Path) -> Declarations:
    """Return a rule's READS and APPLIES_TO. READS includes those of the helpers that it names."""
    declared = dict(_declarations(path))
    if reads := declared.get("READS"):
        declared["READS"] = tuple(name for entry in reads for name in _expand_helper(entry, path))
    return declared


@functools.cache
def _declarations(path: Path) -> Declarations:
    try:
        return _read_declarations(path.read_bytes().decode("utf-8-sig", errors="replace"))
    except OSError as error:
        raise LogdoctorError(f"{path}: {error.strerror}") from error
    except SyntaxError as error:
        raise LogdoctorError(f"{path}: broken rule: SyntaxError: {error}") from error
    except ValueError as error:
        raise LogdoctorError(f"{path}: {error}") from error


def _read_declarations(source: str) -> Declarations:
    """Read READS and APPLIES_TO without running the file, so that it can be imported lazily."""
    declared = {}
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in DECLARATIONS:
                items = value.elts if isinstance(value, ast.Tuple | ast.List) else [None]
                strings = [item.value if isinstance(item, ast.Constant) else None for item in items]
                if not all(isinstance(string, str) for string in strings):
                    raise ValueError(f'{name} must be a tuple of plain strings, such as ("one",)')
                declared[name] = tuple(map(str, strings))
    return declared


def _expand_helper(name: str, path: Path) -> tuple[str, ...]:
    """Replace the name of a helper module, such as `_classifier`, with that module's READS."""
    if not name.startswith("_"):
        return (name,)
    return _declarations(path.with_name(f"{name}.py")).get("READS", (name,))
