"""Write pip, uv and conda commands that act on the job's own interpreter."""

from __future__ import annotations

import datetime
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from logdoctor.data.packages import parse_requirement
from logdoctor.environment.stack import Stack

NEW_ENVIRONMENT_PYTHON = "3.12"


class Change(NamedTuple):
    """A package that a plan moves to another release."""

    package: str
    old: str | None  # None if it is unknown
    new: str
    date: datetime.date  # of the new release


@dataclass(frozen=True)
class Plan:
    """Commands to run, and the versions that they install.

    Each note names a text in `rules/*plans.j2`. If there are no commands, the notes say why.
    """

    commands: Sequence[str] = ()
    notes: Sequence[str] = ()
    release: str | None = None  # the framework's release after the commands
    cuda: str | None = None
    cudnn: str | None = None
    changes: Sequence[Change] = ()  # if the release data gave them; the one asked for is first

    @property
    def other_changes(self) -> list[Change]:
        """The changes that are neither the one asked for, nor covered by the note on JAX."""
        covered = ("jax", "jaxlib") if "jax_moves" in self.notes else ()
        return [change for change in self.changes[1:] if change.package not in covered]

    def with_notes(self, *notes: str | None) -> Plan:
        return replace(self, notes=[*self.notes, *filter(None, notes)])


def python(stack: Stack) -> str:
    """Return the job's interpreter, quoted for its shell."""
    if stack.interpreter is None:
        return "python"
    if stack.system != "windows":
        return shlex.quote(stack.interpreter)
    # cmd knows only double quotes.
    return f'"{stack.interpreter}"' if " " in stack.interpreter else stack.interpreter


def install(stack: Stack, *requirements: str, options: Sequence[str] = ()) -> str:
    """Install packages. Without `--upgrade`, a package that meets its requirement is kept."""
    return " ".join([_pip(stack, "install"), *options, *_quoted(requirements)])


def with_requirements(stack: Stack, plan: Plan, *requirements: str) -> Plan:
    """Add requirements to a plan's last command, so that the installer resolves all together."""
    *before, last = plan.commands
    if "pip install" in last:
        return replace(plan, commands=[*before, " ".join([last, *_quoted(requirements)])])
    after = [install(stack, *requirements)] if requirements else []
    return replace(plan, commands=[*plan.commands, *after])


def upgrade(stack: Stack, requirement: str, *others: str) -> str:
    """Upgrade one package. uv's `--upgrade` would also upgrade all its dependencies."""
    name = parse_requirement(requirement).name
    option = f"--upgrade-package={name}" if stack.installer == "uv" else "--upgrade"
    return install(stack, requirement, *others, options=[option])


def installed_versions(stack: Stack, packages: Sequence[str]) -> str:
    """Return a shell substitution that pins each of these packages, if it is installed."""
    names = packages[0] if len(packages) == 1 else f"({'|'.join(packages)})"
    return f"$({_pip(stack, 'list')} --format=freeze | grep -E '^{names}==')"


def unless_installed(stack: Stack, name: str, command: str) -> str:
    """Run the command only if no installed package has `name` in its name."""
    return f"{_pip(stack, 'list')} | grep {name} || {command}"


def rebuild(stack: Stack, requirement: str) -> str:
    """Compile a package against the installed framework. A cached wheel would be the old one."""
    options = ["--force-reinstall", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    return install(stack, requirement, options=options)


def remove(stack: Stack, *packages: str) -> str:
    options = [] if stack.installer == "uv" else ["-y"]
    return " ".join([_pip(stack, "uninstall"), *options, *packages])


def with_uv(stack: Stack, *requirements: str, options: Sequence[str]) -> list[str]:
    """Install with options that only uv has. `python -m uv` installs for that interpreter."""
    if stack.installer == "uv":
        return [install(stack, *requirements, options=options)]
    words = [f"{python(stack)} -m uv pip install", *options, *_quoted(requirements)]
    return [install(stack, "uv"), " ".join(words)]


def conda(*specifications: str) -> str:
    return " ".join(["conda install -c conda-forge", *_quoted(specifications)])


def new_environment(stack: Stack, version: str, *requirements: str) -> list[str]:
    """Install into a new environment, for a release that does not support the job's Python."""
    wanted = " ".join(_quoted(requirements))
    if stack.installer == "conda":
        create = f"conda create -n gpu -c conda-forge python={version} pip"
        return [create, f"conda run -n gpu python -m pip install {wanted}"]
    return [f"uv venv --python {version} gpu", f"uv pip install --python gpu {wanted}"]


def _pip(stack: Stack, verb: str) -> str:
    """Begin a pip command. A uv environment has no pip, so a bare `pip` would be another one."""
    if stack.installer == "uv":
        return f"uv pip {verb}" + (f" --python {python(stack)}" if stack.interpreter else "")
    return f"{python(stack)} -m pip {verb}"


def _quoted(words: Sequence[str]) -> list[str]:
    """Quote requirements with double quotes, which work for them in every shell."""
    return [word if re.fullmatch(r"[\w.=-]+|\$\(.*", word) else f'"{word}"' for word in words]
