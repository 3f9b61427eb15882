"""Translate a fix's commands from sh to another shell.

Rules write their commands for sh. Of the syntax that they use, only variable assignments,
`$(...)` and `${NAME:+:$NAME}` differ in csh and fish.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from logdoctor.output.sh_syntax import PATH_TAIL, parse_word, split_assignments
from logdoctor.output.shells import csh_quote
from logdoctor.output.windows import to_cmd, to_powershell
from logdoctor.report import Fix


def commands_for(fix: Fix, shell: str) -> list[str]:
    return translate(fix.commands, shell)


def translate(commands: Sequence[str], shell: str) -> list[str]:
    """Return the commands in the shell's syntax, or in sh's where it has no way to run them."""
    to_shell = {"csh": _to_csh, "fish": _to_fish, "powershell": to_powershell, "cmd": to_cmd}
    if shell not in to_shell:
        return list(commands)
    return [line for command in commands for line in to_shell[shell](command) or [command]]


def _print_path_tail(name: str) -> str:
    """Return a command for csh or fish that prints `${NAME:+:$NAME}`."""
    return f"printenv {name} | sed 's/./:&/'"


def _to_fish(command: str) -> list[str]:
    assignments, rest = split_assignments(command)
    if rest:  # fish 3.4 understands `export`, `"$(...)"` and `NAME=value command`
        return [command]
    return [f"set -gx {name} {_fish_word(value)}" for name, value in assignments]


def _fish_word(word: str) -> str:
    translated = re.sub(PATH_TAIL, lambda tail: f"$({_print_path_tail(tail['path_tail'])})", word)
    return translated or shlex.quote("")


def _to_csh(command: str) -> list[str]:
    assignments, rest = split_assignments(command)
    if rest:
        needs_sh = assignments or "$(" in command
        return [f"sh -c {csh_quote(command)}" if needs_sh else command]
    lines = []
    for name, value in assignments:
        words: list[str] = []
        for kind, text in parse_word(value):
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
