"""A fix's commands, which rules write for sh, spelled for csh, fish and PowerShell.

Only assignments and `$(...)` differ between these shells in what the rules write.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable

from logdoctor.output.shells import csh_quote, powershell_quote
from logdoctor.report import Fix

Assignment = tuple[str, str]  # the name, and the value as sh spells it

SUBSTITUTION = r"\$\((?P<command>(?:'[^']*'|[^'()])*)\)"
WORD = rf"""(?:'[^']*'|"(?:{SUBSTITUTION}|[^"$`\\]|\$\w)*"|[^\s'"$`\\;&|<>()])*"""
ASSIGNMENT = re.compile(rf"(?P<name>[A-Za-z_]\w*)=(?P<value>{WORD})(?: +|$)")
QUOTED_OR_EXPANDED = re.compile(rf"""'(?P<literal>[^']*)'|{SUBSTITUTION}|\$(?P<variable>\w+)|\"""")


def commands_for(fix: Fix, shell: str) -> list[str]:
    spell = SPELLINGS.get(shell)
    return [line for command in fix.commands for line in (spell(command) if spell else [command])]


def _split(command: str) -> tuple[list[Assignment], str]:
    """The assignments that a command starts with, and the rest."""
    assignments, rest = [], command.removeprefix("export ")
    while found := ASSIGNMENT.match(rest):
        assignments.append((found["name"], found["value"]))
        rest = rest[found.end() :]
    return (assignments, rest) if assignments else ([], command)


def _parts(word: str) -> list[tuple[str, str]]:
    """Each part's kind (`literal`, `variable` or `command`) and text."""
    parts: list[tuple[str, str]] = []
    position, is_quoted = 0, False
    while position < len(word):
        found = QUOTED_OR_EXPANDED.match(word, position)
        if found is None or (is_quoted and found.lastgroup == "literal"):
            kind, text, position = "literal", word[position], position + 1
        elif found.lastgroup is None:
            is_quoted, position = not is_quoted, found.end()
            continue
        else:
            kind, text, position = found.lastgroup, found[found.lastgroup], found.end()
        if parts and kind == parts[-1][0] == "literal":
            text = parts.pop()[1] + text
        parts.append((kind, text))
    return parts or [("literal", "")]


def _for_fish(command: str) -> list[str]:
    """From 3.4, fish has `export`, `"$(...)"` and a variable in front of a command."""
    assignments, rest = _split(command)
    if rest:
        return [command]
    return [f"set -gx {name} {value or shlex.quote('')}" for name, value in assignments]


def _for_csh(command: str) -> list[str]:
    assignments, rest = _split(command)
    if rest:
        needs_sh = assignments or "$(" in command
        return [f"sh -c {csh_quote(command)}" if needs_sh else command]
    lines = []
    for name, value in assignments:
        words: list[str] = []
        for kind, text in _parts(value):
            if kind == "command":  # within double quotes, it could hold none of its own
                lines.append(f"set output{len(words)} = (`{text}`)")
                words.append(f'"${{output{len(words)}}}"')
            elif kind == "variable":  # $NAME is an error if it is unset
                words.append(f'"`printenv {text}`"')
            else:
                words.append(csh_quote(text))
        lines.append(f"setenv {name} {''.join(words)}")
    return lines


def _for_powershell(command: str) -> list[str]:
    assignments, rest = _split(command)
    lines = []
    for name, value in assignments:
        words = [_powershell_part(kind, text) for kind, text in _parts(value)]
        lines.append(f"$env:{name} = {' + '.join(words)}")
    return [*lines, _called(rest)] if rest else lines


def _powershell_part(kind: str, text: str) -> str:
    if kind == "variable":
        return f'"$env:{text}"'
    return f"({_called(text)})" if kind == "command" else powershell_quote(text)


def _called(command: str) -> str:
    """Without the call operator, PowerShell takes a quoted path for a string."""
    return f"& {command}" if command.startswith(("'", '"')) else command


SPELLINGS: dict[str, Callable[[str], list[str]]] = {
    "csh": _for_csh,
    "fish": _for_fish,
    "powershell": _for_powershell,
}
