"""Find what a Python file imports, and the full name of everything that it uses from there."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from logdoctor.fixes.porting.patches import SourceText

ImportStatement = ast.Import | ast.ImportFrom


@dataclass(frozen=True)
class Import:
    """One name of an import statement. `import a.b` loads `a.b`, and binds `a` to `a`."""

    local: str
    target: str
    loaded: str
    statement: ImportStatement | None = None  # None if it is only assumed


@dataclass(frozen=True)
class Use:
    """An expression such as `jnp.linalg.norm`. `nodes` begins with `jnp`, and adds a part each."""

    origin: Import
    nodes: tuple[ast.expr, ...]
    name: str

    def node_for(self, prefix_length: int) -> ast.expr:
        """Return the node that stands for the first parts of the name."""
        return self.nodes[prefix_length - len(self.origin.target.split("."))]


class Program:
    def __init__(self, code: str, tree: ast.Module, assumed: Mapping[str, str]) -> None:
        self.text = SourceText(code)
        self._tree = tree
        nodes = list(ast.walk(tree))
        self.imports = [found for node in nodes for found in _imports(node)]
        self.calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
        self.own_names = {name for node in nodes if (name := _bound_name(node))}
        self._by_local = {local: Import(local, name, name) for local, name in assumed.items()}
        self._by_local |= {found.local: found for found in self.imports}
        inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        uses = [use for node in nodes if node not in inner and (use := self._use(node))]
        # A program that assigns to a library's name has restored it.
        restored = {use.name for use in uses if _is_assigned(use.nodes[-1])}
        self.uses = [use for use in uses if use.name not in restored]

    @classmethod
    def parse(cls, code: str, assumed: Mapping[str, str] | None = None) -> Program | None:
        """`assumed` gives the modules that names stand for, where the imports are unknown."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about the program's own escape sequences
                return cls(code, ast.parse(code), assumed or {})
        except (SyntaxError, ValueError, RecursionError):
            return None

    def uses_of(self, origin: Import) -> list[Use]:
        return [use for use in self.uses if use.origin.local == origin.local]

    def imports_visible_to(self, use: Use) -> list[Import]:
        """Return the use's own import, and the unconditional ones above it."""
        above = (node for node in self._tree.body if node.lineno < use.nodes[0].lineno)
        found = (found for node in above for found in _imports(node))
        return [use.origin, *(other for other in found if other.local not in self.own_names)]

    def _use(self, node: ast.AST) -> Use | None:
        attributes: list[ast.Attribute] = []
        while isinstance(node, ast.Attribute):
            attributes.insert(0, node)
            node = node.value
        if not isinstance(node, ast.Name) or node.id in self.own_names:
            return None
        if (origin := self._by_local.get(node.id)) is None:
            return None
        name = ".".join([origin.target, *(attribute.attr for attribute in attributes)])
        return Use(origin, (node, *attributes), name)


def is_on_line(node: ast.expr | ast.stmt | None, line: int) -> bool:
    return node is not None and node.lineno <= line <= (node.end_lineno or node.lineno)


def _imports(node: ast.AST) -> Iterator[Import]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            root = alias.name.partition(".")[0]
            target = alias.name if alias.asname else root
            yield Import(alias.asname or root, target, alias.name, node)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        for alias in node.names:
            name = f"{node.module}.{alias.name}"
            yield Import(alias.asname or alias.name, name, name, node)


def _is_assigned(node: ast.expr) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Load)


def _bound_name(node: ast.AST) -> str | None:
    """Return the name that a node defines by other means than an import."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.arg):
        return node.arg
    return node.id if isinstance(node, ast.Name) and _is_assigned(node) else None
