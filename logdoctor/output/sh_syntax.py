"""Parse the small part of sh that rules use in their commands."""

from __future__ import annotations

import re

Assignment = tuple[str, str]  # the name, and the value in sh syntax

SUBSTITUTION = r"\$\((?P<command>(?:'[^']*'|[^'()])*)\)"
# `${NAME:+:$NAME}`: a colon and the variable's value, or nothing if it is unset or empty.
PATH_TAIL = r"\$\{(?P<path_tail>\w+):\+:\$(?P=path_tail)\}"
WORD = rf"""(?:'[^']*'|"(?:{SUBSTITUTION}|{PATH_TAIL}|[^"$`\\]|\$\w)*"|[^\s'"$`\\;&|<>()])*"""
ASSIGNMENT = re.compile(rf"(?P<name>[A-Za-z_]\w*)=(?P<value>{WORD})(?: +|$)")
QUOTED_OR_EXPANDED = re.compile(
    rf"""'(?P<literal>[^']*)'|{SUBSTITUTION}|{PATH_TAIL}|\$(?P<variable>\w+)|\""""
)
# A string as `shlex.quote` writes it, which joins its parts with "'".
SINGLE_QUOTED = re.compile(r"""'[^']*'(?:"'"'[^']*')*""")
INSTALLS = re.compile(
    r"\b(?:pip|conda|mamba|micromamba) (?:install|uninstall|remove|create)\b|\buv venv\b"
    r"|\bapt(?:-get)? install (?!.*\bnvidia-)"  # NVIDIA's system packages belong on the host
)
ASKS_FIRST = re.compile(r"^(?:sudo )?(?:apt-get|apt|conda|mamba|micromamba) \w+(?!.* -y\b)(?= )")


def split_assignments(command: str) -> tuple[list[Assignment], str]:
    """Return the assignments that a command starts with, and the rest of the command."""
    assignments, rest = [], command.removeprefix("export ")
    while match := ASSIGNMENT.match(rest):
        assignments.append((match["name"], match["value"]))
        rest = rest[match.end() :]
    return (assignments, rest) if assignments else ([], command)


def parse_word(word: str) -> list[tuple[str, str]]:
    """Split a word into (kind, text) parts. The kinds are `QUOTED_OR_EXPANDED`'s groups."""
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


def literal_value(word: str) -> str | None:
    """Return a word's value, or None if the shell has to work it out."""
    (kind, text), *others = parse_word(word)
    return text if kind == "literal" and not others else None


def assignments_of(command: str) -> list[Assignment]:
    """Return a command's assignments, if it does nothing else."""
    assignments, rest = split_assignments(command)
    return [] if rest else assignments


def without_quoted_text(command: str) -> str:
    """Empty the single-quoted strings, which may hold text from a log."""
    return SINGLE_QUOTED.sub("''", command)


def installs_packages(command: str) -> bool:
    return bool(INSTALLS.search(without_quoted_text(command)))


def unattended(command: str) -> str:
    """Adapt an install command for a place that runs as root, and where nobody can confirm it."""
    if not installs_packages(command):
        return command
    command = ASKS_FIRST.sub(r"\g<0> -y", command).removeprefix("sudo ")
    return f"apt-get update && {command}" if command.startswith("apt") else command
