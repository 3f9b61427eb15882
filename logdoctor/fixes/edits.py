"""Write source edits for a program that sets an environment variable itself.

An edit quotes whole lines into the job's log, and source code can hold secrets. So an edit quotes
only lines that hold nothing but the setting, or adds a statement at a line that reveals nothing.
"""

from __future__ import annotations

import ast
import json
import re
import sys
from collections.abc import Iterator, Sequence

from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.data.variables import VARIABLES, Variable
from logdoctor.environment.model import Setting, Source
from logdoctor.report import Edit

Block = list[ast.stmt]

# What a quoted line may hold besides the variable's name and value.
HARMLESS_SYNTAX = re.compile(
    r"(?:[\s\[\](){},:=|+.]|\b(?:(?:\w+\.)?environ|os|update|setdefault|putenv|dict)\b)*"
)
ENVIRON = re.compile(r"(?:\w+\.)?environ")
INERT_CALL = re.compile(r"(?:\w+\.)?(?:environ\.\w+|putenv|getenv)|str|dict")
BARE_IMPORT = re.compile(r"import (\w+)(?:\.numpy as jnp| as tf)?")
FRAMEWORK_MODULES = {name for framework in FRAMEWORKS.values() for name in framework.packages}
LOOPS = (ast.For, ast.AsyncFor, ast.While)


def set_value_edit(setting: Setting, value: str | None) -> Edit | None:
    """Return an edit that gives the variable this value, or None if no line can be quoted."""
    statement = _Statement.find(setting)
    if statement is None:
        return None
    old = statement.quotable_value()
    addition = _appended_literal(setting, value)
    is_computed = statement.appends() or not isinstance(old, ast.Constant)
    if addition and is_computed and not statement.is_in_loop():
        # A computed value may hold a secret, and should stay computed.
        target = f"{statement.environ_name()}[{_quoted(setting.name)}]"
        return statement.followed_by(f"{target} += {addition}")
    if old and value is not None and not statement.appends():
        return statement.with_replaced(old, _quoted(value))
    code = _assignment_code(statement.environ_name(), setting.name, value)
    if statement.is_only_the_setting():
        return statement.with_replaced(statement.node, code)
    return statement.followed_by(code)


def move_to_top_edits(setting: Setting) -> list[Edit]:
    """Return edits that move the setting above any framework import in the main script."""
    tree = _parsed(setting.script)
    statement = _Statement.find(setting)
    if tree is None or statement is None or setting.script is None:
        return []
    lines = _lines(setting.script)
    number = _line_at_top(tree, lines)
    if number is None:
        return []
    old = lines[number - 1]
    has_os = _imports_os([node for node in tree.body if node.lineno < number])
    new = [_assignment_code("os.environ", setting.name, setting.value), old]
    if not has_os:
        new.insert(0, "import os")
    edit = Edit(path=setting.script.path, line=number, old=old, new="\n".join(dict.fromkeys(new)))
    # A late copy that cannot be quoted stays. It repeats the value, which does no harm.
    return [edit, statement.removed()] if statement.is_only_the_setting() else [edit]


def merge_edits(edits: Sequence[Edit]) -> list[Edit]:
    """Combine the edits that insert lines at the same place."""
    by_place: dict[tuple[str, int], Edit] = {}
    for edit in edits:
        if earlier := by_place.get(place := (edit.path, edit.line)):
            above = earlier.new.removesuffix(f"\n{edit.old}")
            lines = dict.fromkeys([*above.split("\n"), *edit.new.split("\n")])
            edit = edit.model_copy(update={"new": "\n".join(lines)})
        by_place[place] = edit
    return list(by_place.values())


class _Statement:
    """The statement in the program that sets a variable."""

    def __init__(self, setting: Setting, source: Source, tree: ast.Module, node: ast.stmt) -> None:
        self.node = node
        self._setting = setting
        self._path = source.path
        self._lines = _lines(source)
        self._tree = tree
        self._parents = {child: (owner, block) for owner, block in _blocks(tree) for child in block}

    @classmethod
    def find(cls, setting: Setting) -> _Statement | None:
        tree = _parsed(setting.file)
        if tree is None or setting.file is None:
            return None
        found = [
            node
            for _, block in _blocks(tree)
            for node in block
            if not hasattr(node, "body") and not isinstance(node, ast.Return | ast.Match)
            if node.lineno <= setting.line <= _last_line(node)
        ]
        naming = [node for node in found if setting.name in ast.unparse(node)]
        return cls(setting, setting.file, tree, (naming or found)[-1]) if found else None

    def environ_name(self) -> str:
        """Return an expression for `os.environ` that is valid at this statement."""
        for node in ast.walk(self.node):
            if isinstance(node, ast.Name | ast.Attribute) and ENVIRON.fullmatch(ast.unparse(node)):
                return ast.unparse(node)
        above = top = self._tree.body
        if self.node in top:
            above = top[: top.index(self.node)]
        return "os.environ" if _imports_os(above) else '__import__("os").environ'

    def quotable_value(self) -> ast.expr | None:
        """Return the expression for the variable's value, if its lines hold nothing else."""
        values = _values_for(self._setting.name, self.node)
        return values[0] if len(values) == 1 and self._is_quotable(values[0], values[0]) else None

    def is_only_the_setting(self) -> bool:
        value = self.quotable_value()
        return value is not None and self._is_quotable(self.node, value)

    def appends(self) -> bool:
        return isinstance(self.node, ast.AugAssign) and isinstance(self.node.op, ast.Add)

    def is_in_loop(self) -> bool:
        """Return True if a statement that is added after it would be inside a loop."""
        node = self._outermost()
        loops = (part for part in ast.walk(self._tree) if isinstance(part, LOOPS))
        return any(loop is not node and node in ast.walk(loop) for loop in loops)

    def with_replaced(self, node: ast.expr | ast.stmt, code: str) -> Edit:
        before, after = self._text_around(node, node)
        return self._edit(node.lineno, _last_line(node), before + code + after)

    def followed_by(self, code: str) -> Edit | None:
        """Add code after the statement. The old line stays first, so edits apply in any order."""
        node = self._outermost()
        indent = self._text_around(node, node)[0]
        indent = indent[: len(indent) - len(indent.lstrip())]
        if node is self.node and self.is_only_the_setting():
            first, last = node.lineno, _last_line(node)
        elif number := self._empty_line_after(node):
            first = last = number
        else:
            return None
        old = "\n".join(self._lines[first - 1 : last])
        return self._edit(first, last, f"{old}\n{indent}{code}")

    def removed(self) -> Edit:
        owner, block = self._parents[self.node]
        if owner is self._tree or any("environ" not in ast.unparse(node) for node in block):
            return self._edit(self.node.lineno, _last_line(self.node), "")
        return self.with_replaced(self.node, "pass")

    def _outermost(self) -> ast.stmt:
        """Return the statement, or the loop around it if the loop does nothing else."""
        node = self.node
        while True:
            owner = self._parents[node][0]
            if not isinstance(owner, ast.For) or [*owner.body, *owner.orelse] != [node]:
                return node
            node = owner

    def _empty_line_after(self, node: ast.stmt) -> int | None:
        """Find a line that is blank or only closes brackets, before the variable can be read."""
        block = self._parents[node][1]
        if self._text_around(block[0], block[0])[0].strip():
            return None  # no line can be added to a block that shares its header's line
        rest = block[block.index(node) + 1 :]
        for current, following in zip([node, *rest], [*rest, None], strict=True):
            if current is not node and not self._is_inert(current):
                break
            number = _last_line(current)
            if following and following.lineno == number:
                continue
            if re.fullmatch(r"[ \t]*[)\]}]+", self._lines[number - 1]):
                return number
            for later, line in enumerate(self._lines[number:], number + 1):
                if _is_blank(line):
                    return later
                if not line.lstrip().startswith("#"):
                    break
        return None

    def _is_inert(self, node: ast.stmt) -> bool:
        """Return True if a statement can neither start a framework nor use the variable."""
        if not isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
            return _is_preamble(node)
        calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
        is_plain = all(INERT_CALL.fullmatch(ast.unparse(function)) for function in calls)
        return is_plain and self._setting.name not in ast.unparse(node)

    def _is_quotable(self, node: ast.expr | ast.stmt, value: ast.expr) -> bool:
        """Return True if the node's lines hold only syntax, the variable's name and its value."""
        name, held = self._setting.name, self._setting.value or ""
        around = re.sub(rf"""(["']?)\b{name}\b\1""", "", "".join(self._text_around(node, value)))
        constants = (part.value for part in ast.walk(value) if isinstance(part, ast.Constant))
        strings = [constant for constant in constants if isinstance(constant, str | bytes)]
        # In a computed value, a string can be anything, such as a token that is passed to a call.
        is_known = isinstance(value, ast.Constant) or all(
            isinstance(text, str) and (text == name or text in held) for text in strings
        )
        has_comment = "#" in "".join(self._lines[value.lineno - 1 : _last_line(value)])
        return is_known and not has_comment and bool(HARMLESS_SYNTAX.fullmatch(around))

    def _edit(self, first: int, last: int, new: str) -> Edit:
        old = "\n".join(self._lines[first - 1 : last])
        return Edit(path=self._path, line=first, old=old, new=new)

    def _text_around(self, node: ast.expr | ast.stmt, part: ast.expr | ast.stmt) -> tuple[str, str]:
        """Return the text of the node's lines before and after `part`. AST columns count bytes."""
        lines = [line.encode() for line in self._lines[node.lineno - 1 : _last_line(node)]]
        first, last = part.lineno - node.lineno, _last_line(part) - node.lineno
        before = b"\n".join([*lines[:first], lines[first][: part.col_offset]])
        after = b"\n".join([lines[last][part.end_col_offset :], *lines[last + 1 :]])
        return before.decode(), after.decode()


def _appended_literal(setting: Setting, value: str | None) -> str | None:
    """Return the literal to append, if the new value only adds items to the old list."""
    separator = VARIABLES.get(setting.name, Variable()).separator
    if separator and setting.value and value and value.startswith(setting.value + separator):
        return _quoted(value.removeprefix(setting.value))
    return None


def _values_for(name: str, statement: ast.stmt) -> list[ast.expr]:
    """Return the expressions that a statement assigns to the variable."""
    pairs: list[tuple[object, ast.expr]] = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Dict):
            pairs += zip(map(_constant, node.keys), node.values, strict=True)
        elif isinstance(node, ast.keyword):
            pairs.append((node.arg, node.value))
        elif isinstance(node, ast.Assign) and len(node.targets) == 1:
            pairs.append((_key(node.targets[0]), node.value))
        elif isinstance(node, ast.AugAssign):
            pairs.append((_key(node.target), node.value))
        elif isinstance(node, ast.Call) and len(node.args) == 2 and _is_setter(node):
            pairs.append((_constant(node.args[0]), node.args[1]))
    return [value for key, value in pairs if key == name]


def _is_setter(call: ast.Call) -> bool:
    return ast.unparse(call.func).endswith(("setdefault", "putenv"))


def _line_at_top(tree: ast.Module, lines: list[str]) -> int | None:
    """Find a blank line or a bare import that has no framework import above it."""
    position = next((n for n, node in enumerate(tree.body) if not _is_preamble(node)), None)
    if position is None:
        return None
    preamble, end = tree.body[:position], _first_line(tree.body[position])
    # Nothing may come before the docstring or an import from __future__.
    fixed = [n for n in preamble if isinstance(n, ast.Expr) or "__future__" in ast.unparse(n)]
    numbers = range(end, max(map(_last_line, fixed), default=0), -1)
    inside = {n for node in preamble for n in range(node.lineno + 1, _last_line(node) + 1)}
    blanks = [n for n in numbers if _is_blank(lines[n - 1]) and n not in inside]
    return next(iter(blanks or [n for n in numbers if _is_public_import(lines[n - 1])]), None)


def _is_public_import(line: str) -> bool:
    found = BARE_IMPORT.fullmatch(line)
    return found is not None and found[1] in sys.stdlib_module_names | FRAMEWORK_MODULES


def _is_blank(line: str) -> bool:
    return not line.strip(" \t")


def _lines(source: Source) -> list[str]:
    return (source.text or "").removesuffix("\n").split("\n")


def _parsed(source: Source | None) -> ast.Module | None:
    try:
        return ast.parse(source.text) if source and source.text else None
    except (SyntaxError, ValueError, RecursionError):  # the job's Python may be newer
        return None


def _blocks(tree: ast.Module) -> Iterator[tuple[ast.AST, Block]]:
    """Yield each list of statements with the node that it belongs to."""
    for node in ast.walk(tree):
        parts = (getattr(node, name, None) for name in ("body", "orelse", "finalbody"))
        yield from ((node, part) for part in parts if isinstance(part, list))


def _constant(node: ast.expr | None) -> object:
    return node.value if isinstance(node, ast.Constant) else None


def _key(target: ast.expr) -> object:
    return _constant(target.slice) if isinstance(target, ast.Subscript) else None


def _is_preamble(node: ast.stmt) -> bool:
    """Return True for a docstring, or an import from the standard library."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        names = (
            [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
        )
        return all((name or "").partition(".")[0] in sys.stdlib_module_names for name in names)
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _first_line(node: ast.stmt) -> int:
    return min(int(part.lineno) for part in (node, *getattr(node, "decorator_list", ())))


def _last_line(node: ast.expr | ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _imports_os(block: Block) -> bool:
    imports = (alias for node in block if isinstance(node, ast.Import) for alias in node.names)
    return any(alias.name == "os" and alias.asname is None for alias in imports)


def _assignment_code(environ: str, name: str, value: str | None) -> str:
    if value is None:
        return f"{environ}.pop({_quoted(name)}, None)"
    return f"{environ}[{_quoted(name)}] = {_quoted(value)}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
