"""The syntax for setting environment variables in each `--shell`.

Values are always quoted, so that a shell never expands or runs any part of one.
"""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Callable
from typing import NamedTuple

NEEDS_NO_QUOTES = re.compile(r"[\w./,:+=@-]+", re.ASCII)
# Some readers of .env files expand ${NAME} and process escapes even between single quotes.
UNSAFE_IN_DOTENV_SINGLE_QUOTES = re.compile(r"['\n]|\$\{|\\(?:\\|$)")
UNSAFE_IN_DOTENV_DOUBLE_QUOTES = re.compile(r'["$`\\\n]')
UNSAFE_IN_CMD = re.compile(r'["%!\n]')
# Apptainer passes a value through a shell, and splits a list of settings at commas.
UNSAFE_IN_APPTAINER = re.compile(r'["$`\\\n]|=.*,|,.*=')
AUTO = "auto"  # the `--shell` that suits the place where the job runs
OR_IN_PYTHON = "Or set it in os.environ, before the framework is imported."


class Shell(NamedTuple):
    """A place to set variables: a real shell, Python, or a configuration format.

    A configuration format cannot see the existing variables, so it has no `unset` or `extend`.
    """

    hint: str  # a sentence on where the variables go
    assign: Callable[[str, str], str | None]  # (name, value); None if the value cannot be written
    unset: Callable[[str], str] | None = None
    # (name, value, separator, prepend)
    extend: Callable[[str, str, str, bool], str | None] | None = None
    display_name: str = "The shell"  # starts a sentence about what it cannot do
    preamble: str | None = None  # a line that must come before the others
    drops_empty_values: str = ""  # the releases that do, as the subject of a sentence
    is_one_line: bool = False
    runs_commands: bool = True


def csh_quote(value: str) -> str:
    return re.sub("[!\n]", r"\\\g<0>", _sh_quote(value))


def powershell_quote(value: str) -> str:
    # PowerShell also ends a string at a typographic quote.
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", value) + "'"


def cmd_assign(name: str, value: str) -> str | None:
    """Return None for a value whose escapes would differ between a prompt and a .bat file."""
    return None if UNSAFE_IN_CMD.search(value) else f'set "{name}={value}"'


def _sh_quote(value: str) -> str:
    # shlex leaves =NAME unquoted, but zsh replaces it with that program's path.
    if NEEDS_NO_QUOTES.fullmatch(value.replace("%", "")) and re.search("(?:^|:)=", value):
        return f"'{value}'"
    return shlex.quote(value)


def _fish_quote(value: str) -> str:
    if NEEDS_NO_QUOTES.fullmatch(value):
        return value
    return "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"


def json_quote(value: str) -> str:
    # JSON escapes an emoji as a surrogate pair, which Python and YAML read as two characters.
    return json.dumps(value, ensure_ascii=False)


def _dotenv_assign(name: str, value: str) -> str | None:
    """Return None if the value needs an escape, since no escape works in every .env reader."""
    if NEEDS_NO_QUOTES.fullmatch(value):
        return f"{name}={value}"
    if not UNSAFE_IN_DOTENV_SINGLE_QUOTES.search(value):
        return f"{name}='{value}'"
    if not UNSAFE_IN_DOTENV_DOUBLE_QUOTES.search(value):
        return f'{name}="{value}"'
    return None


def _kubernetes_assign(name: str, value: str) -> str:
    # Kubernetes expands $(NAME), and reads $$ as $.
    return f"- {{name: {name}, value: {json_quote(value.replace('$', '$$'))}}}"


def _compose_assign(name: str, value: str) -> str:
    return f"{name}: {json_quote(value.replace('$', '$$'))}"


def _apptainer_assign(name: str, value: str) -> str | None:
    return None if UNSAFE_IN_APPTAINER.search(value) else f"--env {shlex.quote(f'{name}={value}')}"


def _dockerfile_escape(value: str) -> str:
    return re.sub(r'["$\\]', r"\\\g<0>", value)


def _dockerfile_assign(name: str, value: str) -> str | None:
    return None if "\n" in value else f'ENV {name}="{_dockerfile_escape(value)}"'


def _dockerfile_extend(name: str, value: str, separator: str, prepend: bool) -> str | None:
    if "\n" in value:
        return None
    if prepend:
        return f'ENV {name}="{_dockerfile_escape(value)}${{{name}:+{separator}${name}}}"'
    return f'ENV {name}="${{{name}:+${name}{separator}}}{_dockerfile_escape(value)}"'


def _cmd_extend(name: str, value: str, separator: str, prepend: bool) -> str | None:
    alone = cmd_assign(name, value)
    if alone is None:
        return None
    old, joiner = f"%{name}%", ";" if separator == ":" else separator
    joined = joiner.join([value, old] if prepend else [old, value])
    # At a prompt, cmd leaves %NAME% as it is if NAME is unset.
    return f'if defined {name} (set "{name}={joined}") else ({alone})'


def _sh_extend(name: str, value: str, separator: str, prepend: bool) -> str:
    if prepend:
        return f'export {name}={_sh_quote(value)}"${{{name}:+{separator}${name}}}"'
    return f'export {name}="${{{name}:+${name}{separator}}}"{_sh_quote(value)}'


def _fish_extend(name: str, value: str, separator: str, prepend: bool) -> str:
    old, new = f"${name}", _fish_quote(value)
    parts = f"{new} {old}" if prepend else f"{old} {new}"
    return f"set -gx {name} (string join -- '{separator}' {parts})"


def _csh_extend(name: str, value: str, separator: str, prepend: bool) -> str:
    # csh has no syntax for a variable that may be unset. The separator must be left out in that
    # case, because an empty entry in a search path means the current directory.
    if prepend:
        return f"""setenv {name} {csh_quote(value)}"`printenv {name} | sed 's/^/{separator}/'`\""""
    return f"""setenv {name} "`printenv {name} | tr '\\n' '{separator}'`"{csh_quote(value)}"""


def _powershell_extend(name: str, value: str, separator: str, prepend: bool) -> str:
    old, new = f"$env:{name}", powershell_quote(value)
    parts = f"{new}, {old}" if prepend else f"{old}, {new}"
    joiner = "[IO.Path]::PathSeparator" if separator == ":" else f"'{separator}'"
    return f"$env:{name} = (@({parts}) | Where-Object {{ $_ }}) -join {joiner}"


def _python_extend(name: str, value: str, separator: str, prepend: bool) -> str:
    old, new = f'os.environ.get("{name}")', json_quote(value)
    parts = f"{new}, {old}" if prepend else f"{old}, {new}"
    return f'os.environ["{name}"] = "{separator}".join(filter(None, [{parts}]))'


PYTHON = Shell(
    hint="Set variables at the top of the script, before the framework is imported.",
    assign=lambda name, value: f'os.environ["{name}"] = {json_quote(value)}',
    unset=lambda name: f'os.environ.pop("{name}", None)',
    extend=_python_extend,
    preamble="import os",
    runs_commands=False,
)
SHELLS = {
    "sh": Shell(
        hint=OR_IN_PYTHON,
        assign=lambda name, value: f"export {name}={_sh_quote(value)}",
        unset=lambda name: f"unset {name}",
        extend=_sh_extend,
    ),
    "fish": Shell(
        hint=OR_IN_PYTHON,
        assign=lambda name, value: f"set -gx {name} {_fish_quote(value)}",
        unset=lambda name: f"set -e {name}",
        extend=_fish_extend,
    ),
    "csh": Shell(
        hint=OR_IN_PYTHON,
        assign=lambda name, value: f"setenv {name} {csh_quote(value)}",
        unset=lambda name: f"unsetenv {name}",
        extend=_csh_extend,
    ),
    "powershell": Shell(
        hint=OR_IN_PYTHON,
        assign=lambda name, value: f"$env:{name} = {powershell_quote(value)}",
        unset=lambda name: f"Remove-Item Env:{name} -ErrorAction SilentlyContinue",
        extend=_powershell_extend,
        drops_empty_values="PowerShell before 7.5",
    ),
    "cmd": Shell(
        hint=OR_IN_PYTHON,
        assign=cmd_assign,
        unset=lambda name: f'set "{name}="',
        extend=_cmd_extend,
        display_name="cmd",
        drops_empty_values="cmd",
    ),
    "python": PYTHON,
    "notebook": PYTHON._replace(hint="Make this the notebook's first cell and run it."),
    "dotenv": Shell(
        hint="Set variables in the .env file, and load it before the framework is imported.",
        assign=_dotenv_assign,
        display_name="A .env file",
        runs_commands=False,
    ),
    "docker": Shell(
        hint="Add this to `docker run`, before the image's name.",
        assign=lambda name, value: f"-e {shlex.quote(f'{name}={value}')}",
        display_name="`docker run`",
        is_one_line=True,
        runs_commands=False,
    ),
    "dockerfile": Shell(
        hint="Add this at the end of the image's Dockerfile, and rebuild the image.",
        assign=_dockerfile_assign,
        extend=_dockerfile_extend,
        display_name="A Dockerfile",
        runs_commands=False,
    ),
    "compose": Shell(
        hint="Add this under the service's `environment:` in the Compose file.",
        assign=_compose_assign,
        display_name="Compose",
        runs_commands=False,
    ),
    "apptainer": Shell(
        hint="Add this to the Apptainer or Singularity command, before the image's name.",
        assign=_apptainer_assign,
        display_name="`--env`",
        is_one_line=True,
        runs_commands=False,
    ),
    "kubernetes": Shell(
        hint="Add this under the container's `env:` in the pod's manifest.",
        assign=_kubernetes_assign,
        display_name="Kubernetes",
        runs_commands=False,
    ),
}
SHELL_CHOICES = (AUTO, *SHELLS)
