"""From an error about a name or keyword to its replacements, and the patch that makes them."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from packaging.version import Version

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.data import names, replacements
from logdoctor.data.replacements import KeywordReplacement, NameReplacement, is_placeholder
from logdoctor.data.versions import below
from logdoctor.fixes.porting.frame import Frame
from logdoctor.fixes.porting.installed import Installed
from logdoctor.fixes.porting.patches import Patch, make_patch
from logdoctor.fixes.porting.program import Program, is_on_line
from logdoctor.fixes.porting.rewriter import NEEDS_IMPORT, Rewriter, UnsafeEditError

USUAL_ALIASES = {
    "jnp": "jax.numpy",
    "np": "numpy",
    "pltpu": "jax.experimental.pallas.tpu",
    "tf": "tensorflow",
}


@dataclass(frozen=True)
class Swap:
    """One replacement, as a report words it. `new` is empty for a keyword that is dropped."""

    old: str
    new: str
    note: str = ""
    module: str | None = None  # that must be imported for it


@dataclass(frozen=True)
class Port:
    entry: NameReplacement | KeywordReplacement  # for the error
    swaps: Sequence[Swap]  # on the failing line
    patch: Patch | None = None
    other_notes: Sequence[Swap] = ()  # of replacements elsewhere in the file


def full_name(name: str) -> str:
    root, dot, rest = name.partition(".")
    return USUAL_ALIASES.get(root, root) + dot + rest


def short_name(name: str) -> str:
    for alias, module in USUAL_ALIASES.items():
        if name.startswith(f"{module}."):
            return alias + name.removeprefix(module)
    return name


def program_at(frame: Frame | None) -> tuple[Program | None, int]:
    """Return the user's file and the failing line in it. From a log, that is the printed line."""
    if frame is None:
        return None, 0
    if frame.source and (program := Program.parse(frame.source.text or "")):
        return program, frame.line
    assumed = {module: module for module in names.modules()} | USUAL_ALIASES
    return Program.parse(frame.traceback.code or "", assumed), 1


def names_on_line(program: Program | None, line: int, installed: Installed) -> list[str]:
    """Return what the failing line uses of the missing name, or imports it for."""
    if program is None:
        return []
    found = [use.name for use in program.uses if is_on_line(use.nodes[-1], line)]
    for origin in program.imports:
        if is_on_line(origin.statement, line) and installed.is_the_error(origin.loaded):
            is_replaced = installed.replacement(origin.loaded)
            uses = [] if is_replaced else [use.name for use in program.uses_of(origin)]
            found += uses or [origin.loaded]
    return [name for name in dict.fromkeys(found) if installed.is_the_error(name)]


def port_name(case: Case, frame: Frame | None, installed: Installed) -> Port | None:
    """Return None unless everything that the failing line needs has a replacement."""
    program, line = program_at(frame)
    used = names_on_line(program, line, installed)
    found = [installed.replacement(name) for name in used or [installed.missing_name]]
    entries = [entry for entry in found if entry and entry.is_possible]
    if len(entries) < len(found):
        return None
    swaps = [_name_swap(entry) for entry in dict.fromkeys(entries)]
    port = Port(entries[0], swaps)
    if program is None or not used:
        return port
    return _with_patch(case, frame, port, Rewriter(program, installed, {}))


def port_keyword(
    case: Case, frame: Frame | None, event: ev.KeywordRejected, function: str
) -> Port | None:
    """Return None unless the keyword of this function has a replacement."""
    installed = Installed(case.machine, rejected_keyword=event.keyword)
    program, line = program_at(frame)
    call = failing_call(program, line, event.keyword)
    if program is None or call is None:
        # Without the call, only an entry that holds for any arguments can be chosen.
        known = replacements.for_keywords_of(function)
        entry = next((e for e in known if _is_general(e, event.keyword)), None)
        is_clear = entry and entry.is_possible and event.form != "optimizer"
        return Port(entry, [_keyword_swap(entry)]) if entry and is_clear else None
    entries = installed.keyword_replacements(call, function)
    if not any(event.keyword in dict(entry.keywords) for entry in entries):
        return None
    port = Port(entries[0], [_keyword_swap(entry) for entry in entries])
    return _with_patch(case, frame, port, Rewriter(program, installed, {call: function}))


def first_removed(frame: Frame, installed: Installed, span: names.Span) -> tuple[str, names.Span]:
    """Of the package's names that the file uses, return the one that was removed first."""
    program, _ = program_at(frame)
    found = {installed.missing_name: span}
    if program and span.removed_in and not below(installed.version(span.package), span.removed_in):
        used = [*(use.name for use in program.uses), *(origin.loaded for origin in program.imports)]
        for name in (prefix for whole in used for prefix in names.prefixes(whole)):
            other = names.span_of(name)
            if other and other.package == span.package and other.removed_in:
                found.setdefault(name, other)
    return min(found.items(), key=lambda pair: Version(pair[1].removed_in or "0"))


def failing_call(program: Program | None, line: int, keyword: str) -> ast.Call | None:
    """Return the innermost call on the line that passes the keyword."""
    calls = program.calls.values() if program else ()
    on_line = (call for call in calls if is_on_line(call, line))
    passing = [call for call in on_line if any(word.arg == keyword for word in call.keywords)]
    return passing[-1] if passing else None


def _with_patch(case: Case, frame: Frame | None, port: Port, rewriter: Rewriter) -> Port | None:
    try:
        changes = rewriter.changes()
    except UnsafeEditError:
        return None
    applied = (
        _name_swap(entry) if isinstance(entry, NameReplacement) else _keyword_swap(entry)
        for entry in rewriter.applied
    )
    others = [swap for swap in dict.fromkeys(applied) if swap not in port.swaps]
    if frame is None or frame.source is None:
        return Port(port.entry, [*port.swaps, *others])
    has_sed = case.stack.system in ("linux", "wsl")  # that of macOS takes other options
    patch = make_patch(frame.source, changes, frame.line, has_sed=has_sed)
    return Port(port.entry, port.swaps, patch, [swap for swap in others if patch and swap.note])


def _is_general(entry: KeywordReplacement, keyword: str) -> bool:
    (name, value), *others = entry.keywords
    return name == keyword and is_placeholder(value) and not others


def _name_swap(entry: NameReplacement) -> Swap:
    old = short_name(entry.old)
    new = (entry.new if old == entry.old else short_name(entry.new)).removeprefix("builtins.")
    if entry.changes_calls:
        arguments = ", ".join(["...", *entry.added_keywords])
        old, new = f"{old}(...)", f"{new}({arguments}){entry.suffix}"
    module = NEEDS_IMPORT.match(entry.new)
    is_module_needed = module and module[0] != entry.new
    return Swap(old, new, entry.note, module[0] if module and is_module_needed else None)


def _keyword_swap(entry: KeywordReplacement) -> Swap:
    old, new = ", ".join(map("=".join, entry.keywords)), entry.new
    if len(entry.keywords) == 1 and old.endswith("=X") and "," not in new:
        old, new = old.removesuffix("X"), new.removesuffix("X")
    return Swap(old, new, entry.note)
