"""Read a release's names and keyword arguments from its source, without importing it."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

ANY_KEYWORD = "**"
MAX_IMPORT_CHAIN = 12
LITERAL_ALL = re.compile(rb"^__all__ = (\[[^\]]*\])$", re.MULTILINE)
FUNCTION = re.compile(
    rb"^(?P<header>(?P<indent> *)def (?:.*\n(?=(?P=indent)[ )]))*?.*:\n)(?:(?P=indent) .*\n|\n)+",
    re.MULTILINE,
)

Keywords = frozenset[str]


@dataclass
class Class:
    bases: list[str]
    fields: Keywords  # annotated attributes, which a dataclass takes as keywords
    methods: dict[str, Keywords]


@dataclass
class Module:
    """What one file defines. An import is the dotted name of its target."""

    names: dict[str, Keywords | Class | str | None] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    listed: set[str] = field(default_factory=set)  # the literal strings in `__all__`
    is_list_complete: bool = False
    deprecated: set[str] = field(default_factory=set)  # served by the module's `__getattr__`


def parse_module(source: bytes, package: str) -> Module:
    """Summarise a file. Its relative imports start from `package`."""
    # Leaving out the functions' bodies is several times faster, but an unindented string breaks it.
    tree = _parsed(FUNCTION.sub(rb"\g<header>\g<indent> pass\n", source)) or _parsed(source)
    if tree is None:  # a template, or a leftover for Python 2
        return Module()
    # JAX shows deprecated names to type checkers, and lists those that still work separately.
    statements = _top_level(tree.body, with_type_checking=b"_deprecations = {" not in source)
    module = Module()
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            earlier = module.names.get(node.name)  # an overload
            overloads = earlier if isinstance(earlier, frozenset) else frozenset()
            module.names[node.name] = _keywords(node) | overloads
        elif isinstance(node, ast.ClassDef):
            module.names[node.name] = _class(node)
        elif isinstance(node, ast.ImportFrom):
            _add_import(module, node, package)
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
            _add_assignment(module, node)
        elif isinstance(node, ast.Delete):
            for target in node.targets:
                module.names.pop(ast.unparse(target), None)
        elif isinstance(node, ast.Expr) and _is_call_on_all(node.value):
            module.is_list_complete = False
    module.names = dict.fromkeys(module.deprecated) | module.names
    return module


def _parsed(source: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except SyntaxError:
        return None


def _top_level(statements: list[ast.stmt], *, with_type_checking: bool) -> Iterator[ast.stmt]:
    for node in statements:
        if isinstance(node, ast.If | ast.Try | ast.With):
            is_for_types = isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
            body = [] if is_for_types and not with_type_checking else node.body
            inner = [*body, *getattr(node, "orelse", [])]
            yield from _top_level(inner, with_type_checking=with_type_checking)
        else:
            yield node


def _is_call_on_all(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).startswith("__all__.")


def _keywords(function: ast.FunctionDef | ast.AsyncFunctionDef) -> Keywords:
    names = [argument.arg for argument in (*function.args.args, *function.args.kwonlyargs)]
    if function.args.kwarg:
        names.append(ANY_KEYWORD)
    # A decorator such as `deprecate_kwarg("old", new_name="new")` keeps an old keyword working.
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and "deprecat" in ast.unparse(decorator.func):
            names += filter(str.isidentifier, _strings(decorator))
    return frozenset(names) - {"self", "cls"}


def _class(node: ast.ClassDef) -> Class:
    fields = (ast.unparse(item.target) for item in node.body if isinstance(item, ast.AnnAssign))
    methods = {
        item.name: _keywords(item) for item in node.body if isinstance(item, ast.FunctionDef)
    }
    return Class([ast.unparse(base) for base in node.bases], frozenset(fields), methods)


def _strings(node: ast.AST) -> list[str]:
    constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return [value for value in constants if isinstance(value, str)]


def _add_import(module: Module, node: ast.ImportFrom, package: str) -> None:
    parts = package.split(".")
    base = parts[: len(parts) - node.level + 1] if node.level else []
    origin = ".".join(filter(None, [*base, node.module]))
    for alias in node.names:
        if alias.name == "*":
            module.stars.append(origin)
        elif origin.startswith(parts[0]) or alias.asname == alias.name:
            module.names[alias.asname or alias.name] = f"{origin}.{alias.name}"


def _add_assignment(module: Module, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> None:
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    items = (item for target in targets for item in getattr(target, "elts", [target]))
    for name in (item.id for item in items if isinstance(item, ast.Name)):
        if name == "__all__" and node.value:
            is_literal = isinstance(node.value, ast.List | ast.Tuple) and all(
                isinstance(item, ast.Constant) for item in node.value.elts
            )
            was_complete = module.is_list_complete or not isinstance(node, ast.AugAssign)
            module.is_list_complete = is_literal and was_complete
            module.listed.update(_strings(node.value) if is_literal else ())
        elif name == "_deprecations" and isinstance(node.value, ast.Dict):
            module.deprecated.update(_working_names(node.value))
        else:
            module.names.setdefault(name, None)


def _working_names(deprecations: ast.Dict) -> Iterator[str]:
    """Yield the deprecated names that still work. JAX gives a removed one the value None."""
    for name, entry in zip(deprecations.keys, deprecations.values, strict=True):
        if isinstance(name, ast.Constant) and not ast.unparse(entry).endswith(", None)"):
            yield str(name.value)


class Release:
    """The modules of one release, which are parsed only when they are needed."""

    def __init__(
        self, sources: Mapping[str, bytes], parse: Callable[[str], Module], unread: tuple[str, ...]
    ) -> None:
        """No keywords are read from the modules that begin with one of `unread`."""
        self._sources = sources
        self._parse = parse
        self._unread = unread
        self._names: dict[str, dict[str, str]] = {}

    def names_in(self, module: str) -> dict[str, str]:
        """Return a module's names, each with the module that it came from by a star import."""
        if module not in self._names:
            names = self._names[module] = {}  # stored first, because star imports can be circular
            if module in self._sources:
                parsed = self._parse(module)
                for origin in parsed.stars:
                    names |= dict.fromkeys(self._exported(origin), origin)
                names |= {name: module for name in parsed.listed if name not in names}
                names |= dict.fromkeys(parsed.names, module)
        return self._names[module]

    def signatures(self, module: str, name: str) -> dict[str, Keywords]:
        """Return the keywords of a function, or of a class and its public methods, by name."""
        home, found = self._definition(module, name)
        if isinstance(found, frozenset):
            return {name: found}
        if not isinstance(found, Class):
            return {}
        methods = {f"{name}.{key}": value for key, value in found.methods.items() if key[0] != "_"}
        return {name: self._constructor(home, found), **methods}

    def _exported(self, module: str) -> list[str]:
        source = self._sources.get(module)
        if source is None:
            return []
        # Parsing every model of transformers only for its `__all__` would take an hour.
        if source.count(b"__all__") == 1 and (listed := LITERAL_ALL.search(source)):
            return re.findall(r"""["'](\w+)["']""", re.sub(r"#.*", "", listed[1].decode()))
        parsed = self._parse(module)
        if parsed.is_list_complete:
            return list(parsed.listed)
        return [name for name in self.names_in(module) if not name.startswith("_")]

    def _definition(self, module: str, name: str) -> tuple[str, Keywords | Class | None]:
        """Follow imports to the module that defines a name."""
        for _ in range(MAX_IMPORT_CHAIN):
            if module.startswith(self._unread) or name not in self.names_in(module):
                break
            if (origin := self.names_in(module)[name]) != module:
                module = origin
                continue
            found = self._parse(module).names.get(name)
            if not isinstance(found, str):
                return module, found
            module, _, name = found.rpartition(".")
        return module, None

    def _constructor(self, module: str, found: Class, depth: int = 0) -> Keywords:
        if "__init__" in found.methods:
            return found.methods["__init__"]
        keywords = found.fields
        for base in found.bases if depth < MAX_IMPORT_CHAIN else ():
            home, parent = self._definition(module, base)
            if isinstance(parent, Class):
                keywords |= self._constructor(home, parent, depth + 1)
            elif not found.fields:
                keywords |= {ANY_KEYWORD}
        return keywords
