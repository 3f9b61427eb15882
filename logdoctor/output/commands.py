"""Translate a fix's commands from sh to csh, fish and PowerShell.

Rules write their commands for sh. Of the syntax that they use, only variable assignments,
`$(...)` and `${NAME:+:$NAME}` differ between these shells.
"""

from __future__ import annotations

import re
import shlex

from logdoctor.output.shells import csh_quote, powershell_quote
from logdoctor.report import Fix

Assignment = tuple[str, str]  # the name, and the value in sh syntax

SUBSTITUTION = r"\$\((?P<command>(?:'[^']*'|[^'()])*)\)"
# `${NAME:+:$NAME}`: a colon and the variable's value, or nothing if it is unset or empty.
PATH_TAIL = r"\$\{(?P<path_tail>\w+):\+:\$(?P=path_tail)\}"
WORD = rf"""(?:'[^']*'|"(?:{SUBSTITUTION}|{PATH_TAIL}|[^"$`\\]|\$\w)*"|[^\s'"$`\\;&|<>()])*"""
ASSIGNMENT = re.compile(rf"(?P<name>[A-Za-z_]\w*)=(?P<value>{WORD})(?: +|$)")
QUOTED_OR_EXPANDED = re.compile(
    rf"""'(?P<literal>[^']*)'|{SUBSTITUTION}|{PATH_TAIL}|\$(?P<variable>\w+)|\""""
)


def commands_for(fix: Fix, shell: str) -> list[str]:
    """Return the fix's commands in the shell's syntax, or in sh's if it is not a real shell."""
    translate = {"csh": _to_csh, "fish": _to_fish, "powershell": _to_powershell}.get(shell)
    if translate is None:
        return list(fix.commands)
    return [line for command in fix.commands for line in translate(command)]


def _split_assignments(command: str) -> tuple[list[Assignment], str]:
    """Return the assignments that a command starts with, and the rest of the command."""
    assignments, rest = [], command.removeprefix("export ")
    while match := ASSIGNMENT.match(rest):
        assignments.append((match["name"], match["value"]))
        rest = rest[match.end() :]
    return (assignments, rest) if assignments else ([], command)


def _parse_word(word: str) -> list[tuple[str, str]]:
    """Split an sh word into (kind, text) parts. The kinds are `QUOTED_OR_EXPANDED`'s groups."""
    parts: list[tuple[str, str]] = []
    position, in_double_quotes = 0, False
    while position < len(word):
        match = QUOTED_OR_EXPANDED.match(word, position)
        if match is None or (in_double_quotes and match.lastgroup == "literal"):
            kind, text, position = "literal", word[position], position + 1
        elif match.lastgroup is None:  # a double quote
            in_double_quotes, position = not in_double_quotes, match.end()
            continue
        else:
            kind, text, position = match.lastgroup, match[match.lastgroup], match.end()
        if parts and kind == parts[-1][0] == "literal":
            text = parts.pop()[1] + text
        parts.append((kind, text))
    return parts or [("literal", "")]


def _print_path_tail(name: str) -> str:
    """Return a command for csh or fish that prints `${NAME:+:$NAME}`."""
    return f"printenv {name} | sed 's/./:&/'"


def _to_fish(command: str) -> list[str]:
    assignments, rest = _split_assignments(command)
    if rest:  # fish 3.4 understands `export`, `"$(...)"` and `NAME=value command`
        return [command]
    return [f"set -gx {name} {_fish_word(value)}" for name, value in assignments]


def _fish_word(word: str) -> str:
    translated = re.sub(PATH_TAIL, lambda tail: f"$({_print_path_tail(tail['path_tail'])})", word)
    return translated or shlex.quote("")


def _to_csh(command: str) -> list[str]:
    assignments, rest = _split_assignments(command)
    if rest:
        needs_sh = assignments or "$(" in command
        return [f"sh -c {csh_quote(command)}" if needs_sh else command]
    lines = []
    for name, value in assignments:
        words: list[str] = []
        for kind, text in _parse_word(value):
            if kind == "command":  # on its own line, because csh cannot nest double quotes
                lines.append(f"set output{len(words)} = (`{text}`)")
                words.append(f'"${{output{len(words)}}}"')
            elif kind == "variable":  # $NAME is an error in csh if NAME is unset
                words.append(f'"`printenv {text}`"')
            elif kind == "path_tail":
                words.append(f'"`{_print_path_tail(text)}`"')
            else:
                words.append(csh_quote(text))
        lines.append(f"setenv {name} {''.join(words)}")
    return lines


def _to_powershell(command: str) -> list[str]:
    assignments, rest = _split_assignments(command)
    lines = []
    for name, value in assignments:
        words = [_powershell_part(kind, text) for kind, text in _parse_word(value)]
        lines.append(f"$env:{name} = {' + '.join(words)}")
    if rest:
        lines.append(_with_call_operator(rest))
    return lines


def _powershell_part(kind: str, text: str) -> str:
    if kind == "variable":
        return f'"$env:{text}"'
    if kind == "path_tail":
        return f"""("$env:{text}" -replace '^.', ':$0')"""
    if kind == "command":
        return f"({_with_call_operator(text)})"
    return powershell_quote(text)


def _with_call_operator(command: str) -> str:
    """Put `&` before a quoted program path, which PowerShell would otherwise treat as a string."""
    return f"& {command}" if command.startswith(("'", '"')) else command
