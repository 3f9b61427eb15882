"""Write the fix that takes a job back to the packages and variables of its last good run."""

from __future__ import annotations

import re

from logdoctor.data.packages import providers_of
from logdoctor.data.releases import is_stack_package
from logdoctor.environment.stack import Stack
from logdoctor.fixes.planner import installers
from logdoctor.history.changes import Changes, Difference
from logdoctor.history.record import RunRecord
from logdoctor.phrases import printable
from logdoctor.report import Fix

ACTION = "restore-environment"
PIN = re.compile(r"[a-z0-9][a-z0-9-]*==[\w.!+]+", re.ASCII)
TORCH_BUILD = re.compile(r"\+(cpu|cu\d+|rocm[\d.]+)$")


def restoring_fix(changes: Changes, good: RunRecord, now: RunRecord, stack: Stack) -> Fix | None:
    """Return None if neither packages nor variables have changed."""
    env = {name: old and printable(old) for name, old, _ in changes.variables}
    parts = [name for name, part in (("packages", changes.packages), ("variables", env)) if part]
    if not parts:
        return None
    sentences = [f"Go back to the {' and '.join(parts)} with which this job last worked."]
    commands = []
    if changes.packages and changes.has_system_change("Python"):
        sentences.append(f"They were for Python {good.python}, so make an environment with that.")
    elif changes.packages:
        pinned = [package for package in changes.packages if _can_pin(package, good)]
        added = [package.name for package in changes.packages if package.old is None]
        # A new framework or plugin can break a job by being there. Other new packages rarely do.
        are_only_additions = len(added) == len(changes.packages) and not env
        removed = [name for name in added if are_only_additions or _is_framework_part(name)]
        commands = _commands(stack, pinned, removed, good, now)
        if pinned and len(removed) < len(added):
            sentences.append("Packages that were added since stay, and may need the newer ones.")
        if others := [p.name for p in changes.packages if p.old and p not in pinned]:
            names = printable(", ".join(others))
            sentences.append(f"These came from conda, a folder or a URL, so restore them: {names}.")
    return Fix(action=ACTION, text=" ".join(sentences), safety="review", env=env, commands=commands)


def _can_pin(package: Difference, good: RunRecord) -> bool:
    is_well_formed = bool(package.old and PIN.fullmatch(f"{package.name}=={package.old}"))
    return is_well_formed and package.name not in good.unpinnable


def _is_framework_part(package: str) -> bool:
    return is_stack_package(package) and not package.startswith(("nvidia-", "numpy"))


def _commands(
    stack: Stack, pinned: list[Difference], removed: list[str], good: RunRecord, now: RunRecord
) -> list[str]:
    removed = [name for name in removed if PIN.fullmatch(f"{name}==0")]
    commands = [installers.remove(stack, *removed)] if removed else []
    pins = {package.name: package.old for package in pinned}
    options = ["--no-deps"]
    # TensorFlow's packages share their files, so removing one breaks the other.
    tensorflows = providers_of("tensorflow")
    if any(name in tensorflows for name in removed):
        kept = (good.packages or {}).keys() & (now.packages or {}).keys() & set(tensorflows)
        pins |= {name: (good.packages or {})[name] for name in kept - set(good.unpinnable)}
        options.append("--force-reinstall")
    requirements = [f"{name}=={version}" for name, version in pins.items()]
    if build := TORCH_BUILD.search(pins.get("torch") or ""):
        options.append(f"--torch-backend={build[1]}")
        return [*commands, *installers.with_uv(stack, *requirements, options=options)]
    if requirements:
        commands.append(installers.install(stack, *requirements, options=options))
    return commands
