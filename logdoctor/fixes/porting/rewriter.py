"""Work out the changes that replace every removed name and keyword in one file."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from logdoctor.data import names
from logdoctor.data.replacements import KeywordReplacement, NameReplacement, is_placeholder
from logdoctor.fixes.porting.installed import Installed
from logdoctor.fixes.porting.patches import Change, Range
from logdoctor.fixes.porting.program import Import, ImportStatement, Program, Use

TENSORFLOW_1 = "tensorflow.compat.v1"
DOTTED_NAME = re.compile(r"\b[a-z_]\w*(?:\.\w+)+|^[a-z_]\w*$")
# Importing the package does not import these modules.
NEEDS_IMPORT = re.compile(
    r"jax\.(?:extend|example_libraries)(?:\.[a-z_]+(?=\.))?|jax\.experimental\.pallas(?:\.tpu)?"
    r"|jax\.scipy\.\w+|scipy\.(?:signal|special)|collections\.abc|flax\.training\.\w+"
)
# Modules with two names. A replacement keeps the one that the program uses.
SPELLINGS = {"keras": "tensorflow.keras", "pytorch_lightning": "lightning.pytorch"}


class UnsafeEditError(Exception):
    """No edit would keep the program's meaning."""


class Rewriter:
    def __init__(
        self, program: Program, installed: Installed, functions: Mapping[ast.Call, str]
    ) -> None:
        """`functions` names the function of calls that the imports do not explain."""
        self._program = program
        self._text = program.text
        self._installed = installed
        self._functions = functions
        self._moved: dict[Import, str] = {}  # the new target; empty if the import is dropped
        self._added: dict[ImportStatement, list[str]] = defaultdict(list)  # lines below it
        self.applied: list[NameReplacement | KeywordReplacement] = []

    def changes(self) -> list[Change]:
        """Raise `UnsafeEditError` if a use cannot be changed along with the rest."""
        entries = {use: self._installed.replacement(use.name) for use in self._program.uses}
        if any(entry and not entry.is_possible for entry in entries.values()):
            raise UnsafeEditError
        if any(entry and entry.new == TENSORFLOW_1 for entry in entries.values()):
            self._switch_to_tensorflow_1()
            entries = {use: e for use, e in entries.items() if not _is_tensorflow(use.name)}
        for origin in self._program.imports:
            self._move_import(origin, entries)
        changes = [change for pair in entries.items() for change in self._use_changes(*pair)]
        for call, function in self._functions.items():
            changes += self._keyword_changes(call, function, None)
        statements = {origin.statement for origin in self._moved} | self._added.keys()
        return changes + [self._import_change(node) for node in statements if node]

    # Imports

    def _switch_to_tensorflow_1(self) -> None:
        """Change the import, since names that still exist can mean something else in version 2."""
        origins = [origin for origin in self._program.imports if origin.loaded == "tensorflow"]
        if not origins or any(origin.local == "tensorflow" for origin in origins):
            raise UnsafeEditError
        for origin in origins:
            self._moved[origin] = TENSORFLOW_1
            self._add_line(origin, f"{origin.local}.disable_v2_behavior()")

    def _move_import(self, origin: Import, entries: Mapping[Use, NameReplacement | None]) -> None:
        used = [entries.get(use) for use in self._program.uses_of(origin)]
        inherited = (e for e in used if e and _covers(e, origin.target))
        entry = self._installed.replacement(origin.loaded) or next(inherited, None)
        if entry and (not entry.is_possible or entry.new == TENSORFLOW_1):
            raise UnsafeEditError
        if entry:
            self._moved[origin] = _respelled(entry.applied_to(origin.loaded), origin.loaded)
            self.applied.append(entry)
        elif used and all(used) and self._is_missing(origin.loaded):
            self._moved[origin] = ""

    def _is_missing(self, name: str) -> bool:
        return self._installed.is_the_error(name) or self._installed.lacks(name)

    def _add_line(self, origin: Import, line: str) -> None:
        if origin.statement and line not in self._added[origin.statement]:
            self._added[origin.statement].append(line)

    def _import_change(self, statement: ImportStatement) -> Change:
        whole = self._text.range_of(statement)
        origins = [origin for origin in self._program.imports if origin.statement is statement]
        moved = [origin for origin in origins if origin in self._moved]
        lines = [self._text[whole]]
        if moved:
            kept = [a for a, o in zip(statement.names, origins, strict=True) if o not in moved]
            lines = [_with_names(statement, kept)] if kept else []
            lines += _import_lines({origin: self._moved[origin] for origin in moved})
        lines += self._added[statement]
        indent = self._text[Range(self._text.range_of_line(statement.lineno).start, whole.start)]
        new = ("; " if indent.strip() else f"\n{indent}").join(lines)
        return Change(
            whole,
            new or ("pass" if indent else ""),
            whole,
            is_essential=bool(self._added[statement]),
        )

    # Names

    def _use_changes(self, use: Use, entry: NameReplacement | None) -> Iterator[Change]:
        call, function = self._program.calls.get(use.nodes[-1]), use.name
        if entry:
            self.applied.append(entry)
            function = entry.applied_to(use.name)
            if not _covers(entry, use.origin.target):
                yield self._name_change(use, entry)
            if entry.changes_calls:
                yield from self._call_changes(call, entry)
        if call:
            yield from self._keyword_changes(call, function, use, is_renamed=bool(entry))

    def _name_change(self, use: Use, entry: NameReplacement) -> Change:
        parts_after = len(names.canonical(use.name).split(".")) - len(entry.old.split("."))
        replaced = self._text.range_of(use.node_for(len(use.name.split(".")) - parts_after))
        new = self._spelled(entry.new, use)
        return Change(replaced, new, self._text.range_of(use.nodes[-1]))

    def _spelled(self, code: str, use: Use) -> str:
        """Write each full name in the code with the program's own imports, adding any it lacks."""
        return DOTTED_NAME.sub(lambda name: self._spelled_name(name[0], use), code)

    def _spelled_name(self, name: str, use: Use) -> str:
        if name.startswith("builtins."):
            if (builtin := name.removeprefix("builtins.")) in self._program.own_names:
                raise UnsafeEditError
            return builtin
        name = _respelled(name, use.name)
        visible = self._program.imports_visible_to(use)
        usable = (origin for origin in visible if self._moved.get(origin) != "")
        holders = [origin for origin in usable if _is_inside(name, self._target(origin))]
        holder = max(holders, key=lambda origin: len(self._target(origin)), default=None)
        lazy = NEEDS_IMPORT.match(name)
        module = lazy[0] if lazy else None if holder else name.partition(".")[0]
        if module and not any(_is_inside(origin.loaded, module) and holder for origin in visible):
            self._add_line(use.origin, f"import {module}")
        return holder.local + name.removeprefix(self._target(holder)) if holder else name

    def _target(self, origin: Import) -> str:
        is_whole = origin.target == origin.loaded
        return self._moved.get(origin, origin.target) if is_whole else origin.target

    # Calls

    def _call_changes(self, call: ast.Call | None, entry: NameReplacement) -> Iterator[Change]:
        if call is None or any(keyword.arg is None for keyword in call.keywords):
            raise UnsafeEditError
        whole, passed = self._text.range_of(call), [keyword.arg for keyword in call.keywords]
        added = [code for code in entry.added_keywords if code.partition("=")[0] not in passed]
        if added:
            inside = self._text[whole].removesuffix(")").rstrip()
            if "#" in inside:
                raise UnsafeEditError
            end, code = whole.start + len(inside), ", ".join(added)
            code = {"(": code, ",": f" {code},"}.get(inside[-1], f", {code}")
            yield Change(Range(end, end), code, whole, is_essential=True)
        if entry.suffix:
            yield Change(Range(whole.end, whole.end), entry.suffix, whole, is_essential=True)

    def _keyword_changes(
        self, call: ast.Call, function: str, use: Use | None, *, is_renamed: bool = False
    ) -> Iterator[Change]:
        for entry in self._installed.keyword_replacements(call, function, is_renamed=is_renamed):
            if not entry.is_possible:
                raise UnsafeEditError
            self.applied.append(entry)
            new = self._spelled(entry.new, use) if use else entry.new
            yield from self._replace_keywords(call, entry, new)

    def _replace_keywords(
        self, call: ast.Call, entry: KeywordReplacement, new: str
    ) -> Iterator[Change]:
        """The first keyword's value stays where it is, so that changes inside it still apply."""
        by_name = {keyword.arg: keyword for keyword in call.keywords}
        (name, letter), *others = entry.keywords
        keyword = by_name[name]
        whole = self._text.range_of(keyword)
        shown = self._text.range_of(call) if others else whole
        before, found, after = new.partition(letter) if is_placeholder(letter) else (new, "", "")
        for other, other_letter in others:
            yield self._removal(by_name[other], shown, is_essential=True)
            if is_placeholder(other_letter):
                value = self._text[self._text.range_of(by_name[other].value)]
                after = after.replace(other_letter, value)
        if not new:
            yield self._removal(keyword, shown)
        elif not found:
            yield Change(whole, new, shown)
        else:
            value_start = whole.start + self._text[whole].index("=") + 1
            yield Change(Range(whole.start, value_start), before, shown, is_essential=bool(after))
            if after:
                yield Change(Range(whole.end, whole.end), after, shown, is_essential=True)

    def _removal(self, keyword: ast.keyword, shown: Range, *, is_essential: bool = False) -> Change:
        """Remove a keyword with the comma before it, or else the one after it."""
        start, end = self._text.range_of(keyword)
        line_start = self._text.range_of_line(keyword.lineno).start
        if before := re.search(r"(?<=\S), *$", self._text[Range(line_start, start)]):
            start -= len(before[0])
        elif after := re.match(r" *, *", self._text.text[end:]):
            end += len(after[0])
        return Change(Range(start, end), "", shown, is_essential)


def _is_inside(name: str, module: str) -> bool:
    return f"{name}.".startswith(f"{module}.")


def _is_tensorflow(name: str) -> bool:
    return _is_inside(names.canonical(name), "tensorflow")


def _covers(entry: NameReplacement, name: str) -> bool:
    return _is_inside(names.canonical(name), entry.old)


def _respelled(new: str, old: str) -> str:
    for module, other in SPELLINGS.items():
        if _is_inside(new, module) and _is_inside(old, other):
            return other + new.removeprefix(module)
    return new


def _with_names(statement: ImportStatement, aliases: list[ast.alias]) -> str:
    start = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
    return f"{start}import {', '.join(map(ast.unparse, aliases))}"


def _import_lines(moved: Mapping[Import, str]) -> list[str]:
    """Bind each local name to its new target, so that its uses need no change."""
    lines, by_module = [], defaultdict(list)
    for origin, target in moved.items():
        module, _, last = target.rpartition(".")
        if not target:
            continue
        if not DOTTED_NAME.fullmatch(target):
            lines.append(f"{origin.local} = {target}")
        elif origin.target != origin.loaded:
            lines.append(f"import {target}")
        elif isinstance(origin.statement, ast.Import) or not module:
            lines.append(f"import {target}" + f" as {origin.local}" * (target != origin.local))
        else:
            by_module[module].append(last if last == origin.local else f"{last} as {origin.local}")
    return [*(f"from {m} import {', '.join(found)}" for m, found in by_module.items()), *lines]
