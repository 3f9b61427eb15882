"""A candidate for a cure: everything in which a trial differs from the job as it was given."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from logdoctor.data.releases import is_stack_package
from logdoctor.output.redaction.variables import mask_variables
from logdoctor.phrases import printable
from logdoctor.repair.sizes import SizeArgument
from logdoctor.report import Edit

# The version that each package changes to. None removes it, and its present one reinstalls it.
PackageChanges = Mapping[str, str | None]


class CannotTry(Exception):
    """A candidate cannot be tested safely. The message says why, as a clause."""


@dataclass(frozen=True)
class Change:
    env: Mapping[str, str | None] = field(default_factory=dict)  # None unsets
    packages: PackageChanges = field(default_factory=dict)
    torch_backend: str | None = None  # uv's name for one of PyTorch's own indexes
    sources: Mapping[Path, tuple[bytes, bytes]] = field(default_factory=dict)  # old and new
    size: SizeArgument | None = None  # with its new value
    # How the reports described the change. These do not make a different trial.
    edits: tuple[Edit, ...] = field(default=(), compare=False)
    edit_commands: tuple[str, ...] = field(default=(), compare=False)
    reasons: tuple[str, ...] = field(default=(), compare=False)  # the texts of fixes to review

    @property
    def masked_env(self) -> dict[str, str | None]:
        """`env` as it may be shown. A value that a fix extends can hold the user's secret."""
        values = {name: value for name, value in self.env.items() if value}
        return {**self.env, **mask_variables(values)}

    def describe(self, installed: Mapping[str, str], since: Change | None = None) -> list[str]:
        """Return a phrase for each part of the change, or for each that `since` lacks."""
        since = since or Change()
        packages = dict(self.packages.items() - since.packages.items())
        names = sorted(packages, key=lambda name: (not is_stack_package(name), name))
        variables = sorted(name for name, _ in self.env.items() - since.env.items())
        sources = [path for path, texts in self.sources.items() if texts != since.sources.get(path)]
        parts = [
            *(f"edit {short_path(path)}" for path in sources),
            *(_describe_package(name, installed.get(name), packages[name]) for name in names),
            *(_describe_variable(name, self.masked_env[name]) for name in variables),
            *([str(self.size)] if self.size and self.size != since.size else []),
        ]
        return list(map(printable, parts))


def short_path(path: Path) -> str:
    relative = os.path.relpath(path)
    return str(path) if relative.startswith("..") else relative


def _describe_package(name: str, old: str | None, new: str | None) -> str:
    if new is None:
        return f"remove {name}"
    if old in (None, new):
        return f"{'reinstall' if old else 'install'} {name} {new}"
    return f"{name} {old} -> {new}"


def _describe_variable(name: str, value: str | None) -> str:
    return f"unset {name}" if value is None else f"{name}={shlex.quote(value)}"
