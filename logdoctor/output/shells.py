"""A fix's variables, spelled for a shell or a configuration file. Values are always quoted data.

How each fix of a report is applied, with what its fixes have in common said only once.
"""

from __future__ import annotations

import difflib
import json
import re
import shlex
from collections.abc import Callable, Sequence
from typing import NamedTuple

from logdoctor.data.variables import VARIABLES, Variable
from logdoctor.report import Fix, Report

NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
PLAIN = re.compile(r"[\w./,:+=@-]+", re.ASCII)
# Between single quotes, some readers of .env files expand ${NAME} and undo these escapes.
CHANGED_IN_SINGLE_QUOTES = re.compile(r"['\n]|\$\{|\\(?:\\|$)")
CHANGED_IN_DOUBLE_QUOTES = re.compile(r'["$`\\\n]')

Extend = Callable[[str, str, str, bool], str]  # name, value, separator, whether it goes first


class Shell(NamedTuple):
    """Without `unset` and `extend`, it is a list of values that cannot see the ones before it."""

    where: str
    assign: Callable[[str, str], str | None]  # None if it cannot hold that value
    unset: Callable[[str], str] | None = None
    extend: Extend | None = None
    noun: str = "The shell"
    opening: str | None = None
    is_one_line: bool = False
    is_inside_python: bool = False
    runs_commands: bool = True


class Spelling(NamedTuple):
    """Every line works as it is pasted. What no line can do is said in a remark."""

    lines: list[str]
    remarks: list[str]


def _quoted(value: str) -> str:
    """For Python and YAML, which would read JSON's escapes for an emoji as two broken halves."""
    return json.dumps(value, ensure_ascii=False)


def _sh_quote(value: str) -> str:
    # zsh replaces an unquoted =NAME with that program's path.
    is_expanded = PLAIN.fullmatch(value.replace("%", "")) and re.search("(?:^|:)=", value)
    return f"'{value}'" if is_expanded else shlex.quote(value)


def fish_quote(value: str) -> str:
    return value if PLAIN.fullmatch(value) else "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"


def csh_quote(value: str) -> str:
    return re.sub("[!\n]", r"\\\g<0>", _sh_quote(value))


def powershell_quote(value: str) -> str:
    # PowerShell also closes a string at a typographic quote.
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", value) + "'"


def _dotenv_entry(name: str, value: str) -> str | None:
    """The format has no escape that all its readers share, so some values cannot be written."""
    if PLAIN.fullmatch(value):
        return f"{name}={value}"
    if not CHANGED_IN_SINGLE_QUOTES.search(value):
        return f"{name}='{value}'"
    return None if CHANGED_IN_DOUBLE_QUOTES.search(value) else f'{name}="{value}"'


def _sh_extend(name: str, value: str, separator: str, first: bool) -> str:
    if first:
        return f'export {name}={_sh_quote(value)}"${{{name}:+{separator}${name}}}"'
    return f'export {name}="${{{name}:+${name}{separator}}}"{_sh_quote(value)}'


def _fish_extend(name: str, value: str, separator: str, first: bool) -> str:
    parts = f"{fish_quote(value)} ${name}" if first else f"${name} {fish_quote(value)}"
    return f"set -gx {name} (string join -- '{separator}' {parts})"


def _csh_extend(name: str, value: str, separator: str, first: bool) -> str:
    # csh has no form for a variable that may be unset, and a stray colon would mean "here".
    if first:
        return f"""setenv {name} {csh_quote(value)}"`printenv {name} | sed 's/^/{separator}/'`\""""
    return f"""setenv {name} "`printenv {name} | tr '\\n' '{separator}'`"{csh_quote(value)}"""


def _powershell_extend(name: str, value: str, separator: str, first: bool) -> str:
    parts = [f"$env:{name}", powershell_quote(value)][:: -1 if first else 1]
    glue = "[IO.Path]::PathSeparator" if separator == ":" else f"'{separator}'"
    return f"$env:{name} = (@({', '.join(parts)}) | Where-Object {{ $_ }}) -join {glue}"


def _python_extend(name: str, value: str, separator: str, first: bool) -> str:
    parts = [f'os.environ.get("{name}")', _quoted(value)][:: -1 if first else 1]
    return f'os.environ["{name}"] = "{separator}".join(filter(None, [{", ".join(parts)}]))'


def _kubernetes_entry(name: str, value: str) -> str:
    # Kubernetes expands $(NAME), and reads $$ as $.
    return f"- {{name: {name}, value: {_quoted(value.replace('$', '$$'))}}}"


BEFORE_PYTHON = "in the shell before Python starts"
SHELLS = {
    "sh": Shell(
        BEFORE_PYTHON,
        lambda name, value: f"export {name}={_sh_quote(value)}",
        "unset {}".format,
        _sh_extend,
    ),
    "fish": Shell(
        BEFORE_PYTHON,
        lambda name, value: f"set -gx {name} {fish_quote(value)}",
        "set -e {}".format,
        _fish_extend,
    ),
    "csh": Shell(
        BEFORE_PYTHON,
        lambda name, value: f"setenv {name} {csh_quote(value)}",
        "unsetenv {}".format,
        _csh_extend,
    ),
    "powershell": Shell(
        BEFORE_PYTHON,
        lambda name, value: f"$env:{name} = {powershell_quote(value)}",
        "Remove-Item Env:{} -ErrorAction SilentlyContinue".format,
        _powershell_extend,
    ),
    "python": Shell(
        "at the top of the script, before the framework is imported",
        lambda name, value: f'os.environ["{name}"] = {_quoted(value)}',
        'os.environ.pop("{}", None)'.format,
        _python_extend,
        opening="import os",
        is_inside_python=True,
        runs_commands=False,
    ),
    "dotenv": Shell(
        "in the .env file, which must be loaded before the framework is imported",
        _dotenv_entry,
        noun="A .env file",
        runs_commands=False,
    ),
    "docker": Shell(
        "as options of `docker run`, before the image's name",
        lambda name, value: f"-e {shlex.quote(f'{name}={value}')}",
        noun="`docker run`",
        is_one_line=True,
        runs_commands=False,
    ),
    "kubernetes": Shell(
        "under the container's `env:`", _kubernetes_entry, noun="Kubernetes", runs_commands=False
    ),
}
# These are read when the process starts, so a script cannot set them for itself.
READ_BEFORE_PYTHON = {
    "LD_LIBRARY_PATH": "The library path must be changed",
    "PYTHONFAULTHANDLER": "This must be set",
}


class Change(NamedTuple):
    name: str
    value: str | None  # None unsets it
    side: str | None = None  # `start` or `end`, if the value is added to the one that is there

    @property
    def separator(self) -> str:
        return VARIABLES.get(self.name, Variable()).separator or " "


def changes_of(fix: Fix) -> list[Change]:
    changes = [Change(name, None) for name, value in fix.env.items() if value is None]
    changes += [Change(name, value) for name, value in fix.env.items() if value is not None]
    changes += [Change(name, value, "start") for name, value in fix.prepend.items()]
    changes += [Change(name, value, "end") for name, value in fix.append.items()]
    return changes if all(NAME.fullmatch(each.name) for each in changes) else []


def spell(changes: Sequence[Change], shell_name: str) -> Spelling:
    shell = SHELLS[shell_name]
    spelled = [_spelled(change, shell) for change in changes]
    lines = [line for line, _ in spelled if line]
    if lines and shell.is_one_line:
        lines = [" ".join(lines)]
    if lines and shell.opening:
        lines.insert(0, shell.opening)
    return Spelling(lines, [remark for _, remark in spelled if remark])


def setting_lines(fix: Fix, shell_name: str) -> list[str]:
    """For an output that has no prose: the remarks become comments."""
    lines, remarks = spell(changes_of(fix), shell_name)
    return [*lines, *(f"# {line}" for remark in remarks for line in remark.splitlines())]


def _line(change: Change, shell: Shell) -> str | None:
    if change.value is None:
        return shell.unset(change.name) if shell.unset else None
    if change.side is None:
        return shell.assign(change.name, change.value)
    is_first = change.side == "start"
    extend = shell.extend
    return extend(change.name, change.value, change.separator, is_first) if extend else None


def _in_sh(change: Change) -> str:
    """As a code span, which a backtick in the value would end."""
    line = _line(change, SHELLS["sh"]) or ""
    return "the line that `--shell sh` gives." if "`" in line else f"`{line}`"


def _spelled(change: Change, shell: Shell) -> tuple[str | None, str | None]:
    """A line, a remark, or both."""
    name, in_sh = change.name, _in_sh(change)
    if shell.is_inside_python and name in READ_BEFORE_PYTHON:
        return None, (
            f"This cannot be done in Python, because {name} is read when the process starts. "
            f"In the shell, before Python: {in_sh}"
        )
    if line := _line(change, shell):
        is_removed = shell is SHELLS["powershell"] and change.value == "" and change.side is None
        remark = f"PowerShell before 7.5 cannot hold an empty value, and removes {name} instead."
        return line, remark if is_removed else None
    if change.value is None:
        if name == "LD_LIBRARY_PATH":  # to the loader, empty is the same as unset
            return shell.assign(name, ""), None
        return None, (
            f"{shell.noun} cannot unset {name}. Remove it where it is set, "
            f"or put `env -u {name}` before the job's command."
        )
    if shell.assign(name, change.value) is None:
        return None, (
            f"{shell.noun} cannot hold this value of {name} unchanged. "
            f"In the job's start script: {in_sh}"
        )
    if change.separator == ":":  # images set their search paths, so replacing one breaks them
        return None, (
            f"{shell.noun} cannot add to the {name} that is already set. "
            f"In the job's start script: {in_sh}"
        )
    return shell.assign(name, change.value), (
        f"{shell.noun} cannot add to a variable, so this replaces {name}. "
        "If the job has a value for it, keep that in the new one."
    )


def where_to_set(changes: Sequence[Change], shell_name: str) -> str:
    shell = SHELLS[shell_name]
    early = [READ_BEFORE_PYTHON[each.name] for each in changes if each.name in READ_BEFORE_PYTHON]
    if early and (shell.runs_commands or shell_name == "dotenv"):
        return f"{early[0]} before Python starts: os.environ is too late."
    also = ", or in os.environ before the framework is imported" * (shell_name == "sh")
    return f"Set variables {shell.where}{also}."


Pairing = tuple[str, str]  # a variable that must be unset, and the one that is set in its place


class Instructions:
    def __init__(self, report: Report, shell: str) -> None:
        fixes = [fix for finding in report.findings for fix in finding.fixes]
        self._spellings: dict[int, Spelling] = {}
        shown: set[Pairing] = set()
        places: set[str] = set()
        for position, fix in enumerate(fixes):
            own = _pairings(fix)
            repeated = {unset for unset, _ in own & shown}
            changes = [each for each in changes_of(fix) if each.name not in repeated]
            lines, remarks = spell(changes, shell)
            if lines and (place := where_to_set(changes, shell)) not in places:
                places.add(place)
                remarks.append(place)
            later = set().union(*map(_pairings, fixes[position + 1 :]))
            remarks += [
                f"{unset} must also be gone for any fix below that sets {name}."
                for unset, name in sorted((own & later) - shown)
            ]
            shown |= own
            self._spellings.setdefault(id(fix), Spelling(lines, remarks))

    def of(self, fix: Fix) -> Spelling:
        return self._spellings[id(fix)]


def _pairings(fix: Fix) -> set[Pairing]:
    """Of several variables that a fix sets, the one with the nearest name replaces the old."""
    changes = changes_of(fix)
    assigned = [each.name for each in changes if each.value is not None]
    return {
        (each.name, name)
        for each in changes
        if each.value is None
        for name in difflib.get_close_matches(each.name, assigned, n=1)
    }
