"""How pip, uv and conda are told to do something to the job's own interpreter."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from logdoctor.environment.stack import Stack

NEW_PYTHON = "3.12"  # for a new environment


@dataclass(frozen=True)
class Plan:
    """Each of `notes` names words in `rules/plans.j2`. With no commands, they say why."""

    commands: Sequence[str] = ()
    notes: Sequence[str] = ()
    release: str | None = None  # of the framework, once they have run
    cuda: str | None = None
    cudnn: str | None = None

    def noting(self, *notes: str | None) -> Plan:
        return replace(self, notes=[*self.notes, *filter(None, notes)])


def python(stack: Stack) -> str:
    if stack.interpreter is None:
        return "python"
    if stack.system != "windows":
        return shlex.quote(stack.interpreter)
    # cmd knows only double quotes.
    return f'"{stack.interpreter}"' if " " in stack.interpreter else stack.interpreter


def install(stack: Stack, *requirements: str, options: Sequence[str] = ()) -> str:
    """Without `--upgrade`, both installers keep whatever already meets a requirement."""
    return " ".join([_pip(stack, "install"), *options, *_quoted(requirements)])


def upgrade(stack: Stack, requirement: str, *others: str) -> str:
    """uv's `--upgrade` would also upgrade all that the package depends on."""
    name = re.split(r"[<>=]", requirement)[0]
    option = f"--upgrade-package={name}" if stack.installer == "uv" else "--upgrade"
    return install(stack, requirement, *others, options=[option])


def installed_versions(stack: Stack, packages: Sequence[str]) -> str:
    """A shell substitution that pins each of these packages, if it is installed."""
    names = packages[0] if len(packages) == 1 else f"({'|'.join(packages)})"
    return f"$({_pip(stack, 'list')} --format=freeze | grep -E '^{names}==')"


def unless_installed(stack: Stack, name: str, command: str) -> str:
    """Runs the command only if no package has this in its name."""
    return f"{_pip(stack, 'list')} | grep {name} || {command}"


def rebuild(stack: Stack, requirement: str) -> str:
    """Compiles it against the installed framework. A cached wheel would be the old build."""
    options = ["--force-reinstall", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    return install(stack, requirement, options=options)


def remove(stack: Stack, *packages: str) -> str:
    return " ".join([_pip(stack, "uninstall"), *["-y"] * (stack.installer != "uv"), *packages])


def with_uv(stack: Stack, *requirements: str, options: Sequence[str]) -> list[str]:
    """For what only uv can do. Run as a module, it installs for the interpreter that runs it."""
    if stack.installer == "uv":
        return [install(stack, *requirements, options=options)]
    words = [f"{python(stack)} -m uv pip install", *options, *_quoted(requirements)]
    return [install(stack, "uv"), " ".join(words)]


def conda(*specifications: str) -> str:
    return " ".join(["conda install -c conda-forge", *_quoted(specifications)])


def new_environment(stack: Stack, version: str, *requirements: str) -> list[str]:
    """For a release that the job's Python cannot have."""
    wanted = " ".join(_quoted(requirements))
    if stack.installer == "conda":
        create = f"conda create -n gpu -c conda-forge python={version} pip"
        return [create, f"conda run -n gpu python -m pip install {wanted}"]
    return [f"uv venv --python {version} gpu", f"uv pip install --python gpu {wanted}"]


def _pip(stack: Stack, verb: str) -> str:
    """A uv environment has no pip, so a bare `pip` there is another interpreter's."""
    if stack.installer == "uv":
        return f"uv pip {verb}" + (f" --python {python(stack)}" if stack.interpreter else "")
    return f"{python(stack)} -m pip {verb}"


def _quoted(words: Sequence[str]) -> list[str]:
    """Double quotes mean the same in every shell, for what a requirement may hold."""
    return [each if re.fullmatch(r"[\w.=-]+|\$\(.*", each) else f'"{each}"' for each in words]
