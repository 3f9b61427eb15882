"""Outline a grammar file: its definitions, and the literals that the scan must look for.

Lark parses the file with its own grammar of the notation. The results are JSON data, for the index.
"""

from __future__ import annotations

import ast
import functools
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypedDict

from lark import Lark, Token, Tree, UnexpectedInput

from logdoctor.errors import suggestion

MIN_ANCHOR_LENGTH = 4
IGNORE = "%ignore"
LINE_START = "_LINE_START"
LINE_END = "_NL"
NUMBERS = ("_INT", "_SIZE")
DIGIT = re.compile(r"\d")

Node = Tree[Token]


class GrammarError(Exception):
    """An error at a line of a grammar file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Alternative(TypedDict):
    """One alternative of a message, which is a rule that no other rule uses."""

    name: str
    line: int
    source: str
    uses: list[str]  # the definitions that it needs, at any depth
    fields: list[str]
    anchors: list[str]  # every match contains one of these literals
    required_literals: list[list[str]]  # every match contains one literal from each list
    is_literal: bool  # it is one literal and nothing else
    starts_line: bool
    has_digits: bool  # in a literal or a pattern
    number_fields: list[str]  # the fields that are one size or one integer


class Outline(TypedDict):
    definitions: dict[str, str]  # the source of each definition that an alternative uses
    alternatives: list[Alternative]


class Terminals(TypedDict):
    patterns: dict[str, str]  # regular expressions, in the order in which Lark's lexer tries them
    rules: dict[str, str]  # the rule that lists each terminal


class Definition(NamedTuple):
    """A rule, a terminal or the `%ignore` statement."""

    node: Node
    body: Node
    line: int


def outline_messages(text: str, shared_text: str) -> Outline:
    """Outline a file of messages. It may use or replace the definitions in `shared_text`."""
    own = _definitions(text)
    definitions = _definitions(shared_text) | own
    used = set()
    for name, definition in own.items():
        for other in _names(definition.body):
            if other not in definitions:
                hint = suggestion(other, definitions)
                raise GrammarError(
                    definition.line, f"{name} uses {other}, which is not defined{hint}"
                )
            used.add(other)
    alternatives = [
        _alternative(name, definition.line, node, definitions)
        for name, definition in own.items()
        if _is_public_rule(name) and name not in used
        for node in _alternatives(definition.body)
    ]
    needed = {name for alternative in alternatives for name in alternative["uses"]}
    sources = {name: _source(definitions[name].node) for name in sorted(needed)}
    return Outline(definitions=sources, alternatives=alternatives)


def outline_terminals(text: str) -> Terminals:
    """Outline a file whose terminals are matched one at a time, without a parser."""
    definitions = _definitions(text)
    names = list(filter(str.isupper, definitions))
    lexer = Lark(f"{text}\nstart: {' | '.join(names)}", parser=None, lexer="basic")
    terminals = sorted(lexer.terminals, key=lambda term: (-term.priority, -len(term.pattern.value)))
    return Terminals(
        patterns={str(terminal.name): terminal.pattern.to_regexp() for terminal in terminals},
        rules={
            terminal: name
            for name, definition in definitions.items()
            for terminal in _names(definition.body)
            if terminal.isupper()
        },
    )


@functools.cache
def _notation() -> Lark:
    """Return a parser for `.lark` files."""
    return Lark.open_from_package(
        "lark", "grammars/lark.lark", parser="lalr", keep_all_tokens=True, maybe_placeholders=False
    )


@functools.cache
def _definitions(text: str) -> dict[str, Definition]:
    try:
        tree = _notation().parse(text.replace("\\\n", " "))
    except UnexpectedInput as error:
        line = error.line if error.line > 0 else text.count("\n") + 1
        found = "".join(text.splitlines()[line - 1 : line]).strip()[:80]
        raise GrammarError(line, f"syntax error in: {found}") from error
    definitions: dict[str, Definition] = {}
    for node in _subtrees(tree):
        first = next(_tokens(node))
        name, line = first.lstrip("?!"), first.line or 1
        if node.data not in ("rule", "token", "ignore"):
            raise GrammarError(line, f"{first} is not supported")
        if name in definitions:
            raise GrammarError(line, f"{name} is defined twice; join the two with |")
        definitions[name] = Definition(node, _subtrees(node)[-1], line)
    return definitions


def _alternative(
    name: str, line: int, node: Node, definitions: Mapping[str, Definition]
) -> Alternative:
    uses = [IGNORE, *dict.fromkeys(_names(node))]
    for used in uses:  # the list grows as it is read
        inner = dict.fromkeys(_names(definitions[used].body))
        uses += [other for other in inner if other not in uses]
    items = _items(node)
    starts_line = bool(items) and _source(items[0]) == LINE_START
    fields = {
        str(option.children[-1]) if option.data == "alias" else used
        for used in filter(_is_public_rule, uses)
        for option in _alternatives(definitions[used].body)
    }
    return Alternative(
        name=name,
        line=line,
        source=_source(node),
        uses=uses,
        fields=sorted(fields),
        anchors=_anchors(node, definitions, may_come_later=starts_line),
        required_literals=list(filter(None, (_required(item, definitions) for item in items))),
        is_literal=len(items) == 1 and _literal(items[0]) is not None,
        starts_line=starts_line,
        has_digits=any(
            token.type in ("STRING", "REGEXP") and DIGIT.search(token)
            for part in (node, *(definitions[used].body for used in uses if used != LINE_START))
            for token in _tokens(part)
        ),
        number_fields=[
            used for used in uses if used in fields and _source(definitions[used].body) in NUMBERS
        ],
    )


def _required(item: Node, definitions: Mapping[str, Definition]) -> list[str]:
    """Return literals such that every match contains at least one. Empty if unknown."""
    literal = _literal(item)
    return [literal] if literal else _anchors(item, definitions, may_come_later=True)


def _anchors(
    node: Node, definitions: Mapping[str, Definition], *, may_come_later: bool
) -> list[str]:
    """Return literals such that every match starts with one. Empty if there are none.

    With `may_come_later`, the first required literal serves wherever it stands.
    """
    if literal := _literal(node):
        return [literal] if len(literal) >= MIN_ANCHOR_LENGTH else []
    if node.data == "name":
        others = dict(definitions)  # so that a recursive rule ends the search
        name = str(node.children[0])
        is_rule = name.islower() and name in others
        parts = [others.pop(name).body] if is_rule else []
        definitions = others
    elif _is_optional(node):
        parts = []
    else:
        parts = _subtrees(node)
    found = [_anchors(part, definitions, may_come_later=may_come_later) for part in parts]
    if node.data == "expansions":
        return [anchor for anchors in found for anchor in anchors] if all(found) else []
    return next(filter(None, found if may_come_later else found[:1]), [])


def _is_optional(node: Node) -> bool:
    if node.data == "expr":
        return node.children[1] in ("?", "*") or node.children[1:3] == ["~", "0"]
    return node.data == "maybe"


def _alternatives(body: Node) -> list[Node]:
    return _subtrees(body) if body.data == "expansions" else [body]


def _items(alternative: Node) -> list[Node]:
    """Return the parts of an alternative that follow one another."""
    if alternative.data == "alias":
        return _items(_subtrees(alternative)[0])
    return _subtrees(alternative) if alternative.data == "expansion" else [alternative]


def _literal(node: Node) -> str | None:
    token = node.children[0] if node.data == "literal" else None
    if not isinstance(token, Token) or token.type != "STRING":
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # like Lark, keep the backslash of an unknown escape
        return str(ast.literal_eval(token.removesuffix("i")))


def _is_public_rule(name: str) -> bool:
    """Return True for a message or a field, and False for a terminal or an inlined rule."""
    return name.islower() and name[0].isalpha()


def _subtrees(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def _tokens(node: Node) -> Iterator[Token]:
    return node.scan_values(lambda _: True)


def _names(node: Node) -> Iterable[str]:
    return [str(name.children[0]) for name in node.iter_subtrees_topdown() if name.data == "name"]


def _source(node: Node) -> str:
    """Return the node's text on one line, without comments."""
    return " ".join(token.strip() for token in _tokens(node))
