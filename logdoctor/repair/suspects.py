"""Decide whether a failure may come from installed packages, and from which."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from logdoctor.data.causes import PACKAGE_CAUSES
from logdoctor.repair.environment import Environment
from logdoctor.repair.trial_result import Trial

VAGUE_CAUSES = ("native-crash", "xla-error")  # they say what failed, and not why
DETERMINISTIC_CAUSES = {*PACKAGE_CAUSES, "bad-config"} - {"library-bug"}
IMPORT_ERRORS = ("ImportError", "ModuleNotFoundError")
# What the user's own line raises when a library has dropped a name or changed a signature.
API_ERRORS = (*IMPORT_ERRORS, "AttributeError", "TypeError")
# These are about the job's files, its network or its memory, whichever library raises them.
OUTSIDE_ERRORS = (
    *("ConnectionError", "FileExistsError", "FileNotFoundError", "IsADirectoryError"),
    *("KeyboardInterrupt", "MemoryError", "PermissionError", "TimeoutError"),
)


@dataclass(frozen=True)
class Suspicion:
    modules: list[str]  # top-level names, the likeliest first
    is_strong: bool  # False if an ordinary bug is as likely

    def packages(self, environment: Environment) -> list[str]:
        names = (name for module in self.modules for name in environment.providers(module))
        return list(dict.fromkeys(names))


def _is_cause_unknown(trial: Trial) -> bool:
    return trial.is_unexplained or trial.cause in VAGUE_CAUSES


def is_deterministic(trial: Trial) -> bool:
    """Return True for a failure that every run meets, such as an import error or a removed name."""
    if trial.cause in DETERMINISTIC_CAUSES:
        return True
    tracebacks = trial.tracebacks
    return _is_cause_unknown(trial) and bool(tracebacks) and tracebacks[-1]["name"] in IMPORT_ERRORS


def fails_at_start(trial: Trial) -> bool:
    """Return True for a failure that every run meets before any step."""
    return is_deterministic(trial) and trial.steps == 0


def fails_at_import(trial: Trial) -> bool:
    """Return True for a package error before any step, which no checkpoint can get a job past."""
    return fails_at_start(trial) and trial.cause != "bad-config"


def suspicion_of(trial: Trial, command: Sequence[str]) -> Suspicion | None:
    """Return the modules that may be at fault, or None if packages are an unlikely cause."""
    rule_blames_packages = trial.cause in PACKAGE_CAUSES
    tracebacks = trial.tracebacks
    if not tracebacks:
        has_crashed = trial.report.ending is not None and trial.report.ending.kind == "crash"
        scripts = [word for word in command if word.endswith(".py")]
        modules = [module for script in scripts for module in _imports_of(script)]
        is_possible = rule_blames_packages or (_is_cause_unknown(trial) and has_crashed)
        return Suspicion(modules, is_strong=rule_blames_packages) if is_possible else None
    last = tracebacks[-1]
    # An error that was raised while another was handled may only report that one.
    chain = tracebacks[-2:] if last.get("is_chained") else [last]
    modules = [module for event in chain for module in reversed(event.get("packages", ()))]
    is_api_error = last["name"] in API_ERRORS
    is_in_library = bool(modules) and last["name"] not in OUTSIDE_ERRORS
    if not (rule_blames_packages or is_api_error or (_is_cause_unknown(trial) and is_in_library)):
        return None
    calls = trial.last_traceback.calls if trial.last_traceback else ()
    is_importing = any(call.is_importing for call in calls)
    is_between_libraries = len(set(modules)) > 1 and is_api_error
    is_strong = rule_blames_packages or (
        _is_cause_unknown(trial) and (is_importing or is_between_libraries)
    )
    return Suspicion([*modules, *_imports_of(last.get("file"))], is_strong)


def _imports_of(file: str | None) -> Iterable[str]:
    modules = []
    with contextlib.suppress(OSError, SyntaxError, ValueError):
        for node in ast.walk(ast.parse(Path(file or "").read_bytes())):
            if isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                modules.append(node.module)
    return [module.partition(".")[0] for module in modules]
