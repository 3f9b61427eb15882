"""Translate a command from sh to PowerShell and to cmd."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable

from logdoctor.output.sh_syntax import (
    SINGLE_QUOTED,
    literal_value,
    parse_word,
    split_assignments,
    without_quoted_text,
)
from logdoctor.output.shells import UNSAFE_IN_CMD, cmd_assign, powershell_quote

PROGRAM_START = r"(?:^|(?<=\$\()|(?<=\|\| ))"
QUOTED_PROGRAM = re.compile(rf"""{PROGRAM_START}(?=["'])""")
# PowerShell reads `folder\program` as a command of the module `folder`.
RELATIVE_PROGRAM = re.compile(rf"{PROGRAM_START}(?=\w+\\)")
GREP = re.compile(r"\| grep (?:-E )?(?P<pattern>''|[\w.-]+)")
UNLESS = re.compile(r"(?P<test>.+ \| Where-Object .+) \|\| (?P<action>.+)")
WHICH = re.compile(r"^which (?:-a )?")
NOT_IN_CMD = re.compile(r"\$[\w({]|\| grep ")


def to_powershell(command: str) -> list[str]:
    assignments, rest = split_assignments(command)
    lines = []
    for name, value in assignments:
        words = [_powershell_part(kind, text) for kind, text in parse_word(value)]
        lines.append(f"$env:{name} = {' + '.join(words)}")
    if rest:
        lines.append(_powershell_command(rest))
    return lines


def to_cmd(command: str) -> list[str] | None:
    """Return None if cmd cannot run the command, or would change a part of it."""
    assignments, rest = split_assignments(command)
    lines = []
    for name, word in assignments:
        value = literal_value(word)
        line = None if value is None else cmd_assign(name, value)
        if line is None:
            return None
        lines.append(line)
    bare, strings = without_quoted_text(rest), _strings_in(rest)
    # A backslash before the closing quote would escape it.
    is_unsafe = any(UNSAFE_IN_CMD.search(text) or text.endswith("\\") for text in strings)
    if is_unsafe or NOT_IN_CMD.search(bare):
        return None
    if rest:
        bare = RELATIVE_PROGRAM.sub(r".\\", bare)  # so that the line works in PowerShell too
        lines.append(_with_strings(WHICH.sub("where ", bare), strings, '"{}"'.format))
    return lines


def _powershell_part(kind: str, text: str) -> str:
    if kind == "variable":
        return f'"$env:{text}"'
    if kind == "path_tail":
        return f"""("$env:{text}" -replace '^.', ([IO.Path]::PathSeparator + '$0'))"""
    if kind == "command":
        return f"({_powershell_command(text)})"
    return powershell_quote(text)


def _powershell_command(command: str) -> str:
    bare = without_quoted_text(command)
    bare = QUOTED_PROGRAM.sub("& ", bare)  # without it, a quoted path is only a string
    bare = RELATIVE_PROGRAM.sub(r".\\", bare)
    bare = GREP.sub(_where_object, bare)
    if unless := UNLESS.fullmatch(bare):  # Windows PowerShell has no `||`
        bare = f"if (-not ({unless['test']})) {{ {unless['action']} }}"
    return _with_strings(WHICH.sub("where.exe ", bare), _strings_in(command), powershell_quote)


def _where_object(grep: re.Match[str]) -> str:
    pattern = grep["pattern"]
    quoted = pattern if pattern == "''" else f'"{pattern}"'
    return f"| Where-Object {{ $_ -cmatch {quoted} }}"


def _strings_in(command: str) -> list[str]:
    return [shlex.split(quoted)[0] for quoted in SINGLE_QUOTED.findall(command)]


def _with_strings(bare: str, strings: list[str], quote: Callable[[str], str]) -> str:
    """Undo `without_quoted_text`, with another shell's quotes."""
    remaining = iter(strings)
    return re.sub("''", lambda _: quote(next(remaining)), bare)
