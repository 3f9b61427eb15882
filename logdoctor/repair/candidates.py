"""Turn a report's fix into a change that can be tried.

A fix's commands are read, and never run in a shell. Only installing, uninstalling and the `sed`
command of a code edit are understood.
"""

from __future__ import annotations

import os
import re
import shlex
import stat
import subprocess
import tokenize
from collections.abc import Callable, Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from logdoctor.data.variables import VARIABLES, VISIBLE_DEVICES
from logdoctor.repair.change import CannotTry, Change
from logdoctor.repair.environment import parse_requirement
from logdoctor.repair.resolver import Request, Resolver
from logdoctor.report import Edit, Fix

NOT_CURES = ("investigate", "ignore")
PIP_COMMAND = re.compile(
    r"(?:uv pip|(?:\S+|'[^']+') -m (?:uv )?pip) (?P<verb>install|uninstall)"
    r"(?: --python (?:'[^']+'|\S+))? (?P<arguments>[^|;&$`]+)"
)
PIP_OPTION = re.compile(r"--no-deps|--(upgrade-package|torch-backend)=[\w.-]+")
SUBSTITUTIONS = re.compile(r"(\d+s/(\\.|[^\\/])*/(\\.|[^\\/])*/g(; |$))+")
# Such a fix turns off a security check, so only the user can choose it.
NEEDS_TRUST = re.compile(r"\btrust")
CPU_ONLY_SETTINGS = {
    *((name, "cpu") for name in ("JAX_PLATFORMS", "JAX_PLATFORM_NAME")),
    *((VISIBLE_DEVICES, value) for value in ("", "-1")),
}


def is_candidate(fix: Fix) -> bool:
    has_change = bool(fix.changes_variables or fix.commands or fix.edits)
    return has_change and fix.action not in NOT_CURES


def with_fix(
    base: Change, fix: Fix, job_env: Mapping[str, str], get_resolver: Callable[[], Resolver]
) -> Change:
    """Return `base` with the fix added, or raise `CannotTry`."""
    if NEEDS_TRUST.search(fix.text):
        raise CannotTry("only you can say whether to trust this")
    if CPU_ONLY_SETTINGS & fix.env.items():
        raise CannotTry("it would run the job on the CPU")
    change = replace(base, env=_variables(base.env, fix, job_env))
    for edit in sorted(fix.edits, key=lambda edit: -edit.line):
        change = _with_edit(change, edit)
    if not all(PIP_COMMAND.fullmatch(line) or line.startswith("sed -i ") for line in fix.commands):
        raise CannotTry("logdoctor does not run such a command")
    for command in fix.commands:
        if match := PIP_COMMAND.fullmatch(command):
            arguments = shlex.split(match["arguments"])
            change = _with_packages(change, match["verb"], arguments, get_resolver())
        else:
            change = _with_substitutions(change, command)
    needs_review = fix.safety == "review" and (fix.edits or fix.changes_variables)
    return replace(change, reasons=(*base.reasons, fix.text)) if needs_review else change


def _variables(
    base: Mapping[str, str | None], fix: Fix, job_env: Mapping[str, str]
) -> dict[str, str | None]:
    """Return whole values, with the fix's additions joined to those that the job has."""
    env = {**base, **fix.env}
    for name in {*fix.prepend, *fix.append}:
        parts = (fix.prepend.get(name), {**job_env, **env}.get(name), fix.append.get(name))
        separator = VARIABLES[name].separator if name in VARIABLES else None
        env[name] = (separator or os.pathsep).join(filter(None, parts))
    return {name: new for name, new in env.items() if new is None or new != job_env.get(name)}


def _with_packages(change: Change, verb: str, arguments: list[str], resolver: Resolver) -> Change:
    options = [word for word in arguments if word.startswith("-")]
    requirements = [word for word in arguments if word not in options]
    names = [parsed.name for parsed in map(parse_requirement, requirements) if parsed]
    if len(names) < len(requirements) or any(name.endswith(("-whl", "-gz")) for name in names):
        raise CannotTry("it installs from a file or a URL")
    if verb == "uninstall":
        return replace(change, packages=resolver.remove(change.packages, names))
    if names == ["uv"]:  # the step before a command that needs uv
        return change
    uv_options, backend = [], change.torch_backend
    for option in options:
        if option in ("--upgrade", "-U"):  # pip upgrades only the packages that are named
            uv_options += [f"--upgrade-package={name}" for name in names]
        elif option == "--force-reinstall":
            uv_options += [f"--reinstall-package={name}" for name in names]
        elif option.startswith("--torch-backend="):
            backend = option.partition("=")[2]
        elif PIP_OPTION.fullmatch(option):
            uv_options.append(option)
        else:
            raise CannotTry(f"logdoctor does not install with {option.partition('=')[0]}")
    uv_options += [f"--torch-backend={backend}"] if backend else []
    packages = resolver.resolve(change.packages, Request(requirements, uv_options))
    return replace(change, packages=packages, torch_backend=backend)


def _with_edit(change: Change, edit: Edit) -> Change:
    def edited(data: bytes) -> bytes:
        encoding, _ = tokenize.detect_encoding(BytesIO(data).readline)
        lines = re.findall(r"[^\n]*\n|[^\n]+", data.decode(encoding))
        old = edit.old.split("\n")
        span = slice(edit.line - 1, edit.line - 1 + len(old))
        if [line.rstrip("\r\n") for line in lines[span]] != old:
            raise CannotTry(f"{edit.path} does not have the lines that the edit replaces")
        ending = "\r\n" if lines[0].endswith("\r\n") else "\n"
        lines[span] = [line + ending for line in edit.new.split("\n")] if edit.new else []
        return "".join(lines).encode(encoding)

    return replace(_with_source(change, edit.path, edited), edits=(*change.edits, edit))


def _with_substitutions(change: Change, command: str) -> Change:
    """Run the command as a filter, so that it touches no file."""
    *options, path = shlex.split(command)[2:]
    if set(options[::2]) != {"-e"} or not all(map(SUBSTITUTIONS.fullmatch, options[1::2])):
        raise CannotTry("logdoctor does not run such a command")
    change = _with_source(
        change, path, lambda data: subprocess.check_output(["sed", *options], input=data)
    )
    return replace(change, edit_commands=(*change.edit_commands, command))


def _with_source(change: Change, name: str, transform: Callable[[bytes], bytes]) -> Change:
    path = Path(name).resolve()
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    if "site-packages" in path.parts or not is_writable or not _can_keep_owner(path):
        raise CannotTry(f"{name} is not yours to edit")
    try:
        old, current = change.sources.get(path) or (path.read_bytes(),) * 2
        return replace(change, sources={**change.sources, path: (old, transform(current))})
    except (OSError, SyntaxError, ValueError, subprocess.SubprocessError) as error:
        raise CannotTry(f"{name} could not be edited") from error


def _can_keep_owner(path: Path) -> bool:
    """An edit replaces the file, and only root can give the new one any owner and group."""
    file, folder = path.stat(), path.parent.stat()
    inherited = [folder.st_gid] if folder.st_mode & stat.S_ISGID else []
    groups = (os.getegid(), *os.getgroups(), *inherited)
    return os.geteuid() == 0 or (os.geteuid() == file.st_uid and file.st_gid in groups)
