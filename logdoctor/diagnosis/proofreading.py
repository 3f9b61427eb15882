"""Finding a rule's mistakes when it is loaded, and not on the day that a job needs it."""

from __future__ import annotations

import ast
import dataclasses
import functools
from collections.abc import Collection, Iterator, Sequence
from types import ModuleType

from logdoctor.diagnosis.rule import PythonRule, import_rule_file
from logdoctor.diagnosis.template import blocks_in
from logdoctor.diagnosis.verdict import Advice, Verdict, fault_in
from logdoctor.errors import suggestion
from logdoctor.events import Event
from logdoctor.events.base import kind_of
from logdoctor.events.generic import site_classes
from logdoctor.parsing.grammar import Message

# The calls whose arguments are checked, with the names of their positional ones.
CALLS = {each.__name__: [f.name for f in dataclasses.fields(each)] for each in (Verdict, Advice)}
CALLS |= {"replace": [], "named": ["cause", "confidence", "alternatives"]}


def validate_source(
    rule: PythonRule,
    causes: Collection[str],
    messages: Sequence[Message],
    message_names: Collection[str],
) -> None:
    module = rule.module
    if not rule.template_path.is_file():
        raise rule.error(f"missing template {rule.template_path.name}")
    blocks_in(rule.template_path)
    fields = {field for message in messages for field in message.fields}
    for node in ast.walk(_tree(rule)):
        faults = _faults(node, module, causes, message_names, fields)
        for fault in filter(None, faults):
            raise rule.error(f"line {getattr(node, 'lineno', 1)}: {fault}")
    for event_type in site_classes(module):
        _check_fields(event_type, messages)


def names_in(rule: PythonRule) -> Iterator[str]:
    """All that may name a message, in a rule that does not declare what it reads."""
    module = import_rule_file(rule.path)  # so that a syntax error is reported as usual
    yield from (kind_of(each.__name__).replace("-", "_") for each in site_classes(module))
    for node in ast.walk(_tree(rule)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value.replace("-", "_")


@functools.cache
def _tree(rule: PythonRule) -> ast.Module:
    return ast.parse(rule.path.read_bytes())


def _faults(
    node: ast.AST,
    module: ModuleType,
    causes: Collection[str],
    message_names: Collection[str],
    fields: Collection[str],
) -> Iterator[str | None]:
    match node:
        case ast.Call(func=ast.Attribute(attr="messages"), args=names):
            for name in (text for each in names for text in _strings(each, module)):
                if name.replace("-", "_") not in message_names:
                    yield f"no grammar has a message {name!r}{suggestion(name, message_names)}"
        case ast.Subscript(value=ast.Attribute(attr="fields"), slice=ast.Constant(str(name))):
            if name not in fields:
                yield f"no message has a field {name!r}{suggestion(name, fields)}"
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in CALLS:
            arguments = dict(zip(CALLS[name], node.args, strict=False))
            arguments |= {each.arg: each.value for each in node.keywords if each.arg}
            for argument, value in arguments.items():
                yield from (fault_in(argument, text, causes) for text in _strings(value, module))


def _strings(node: ast.expr, module: ModuleType) -> Iterator[str]:
    """The strings that an argument may be, or hold."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.Name(id=name) if name.isupper():
            value = getattr(module, name, None)
            values = value if isinstance(value, tuple | list) else [value]
            yield from (each for each in values if isinstance(each, str))
        case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.BoolOp(values=parts):
            yield from (text for part in parts for text in _strings(part, module))
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(op=ast.Add(), left=one, right=other):
            yield from (*_strings(one, module), *_strings(other, module))
        case ast.Starred(value=inner):
            yield from _strings(inner, module)


def _check_fields(event_type: type[Event], messages: Sequence[Message]) -> None:
    for message in messages:
        if message.stem.replace("_", "-") == event_type.kind:
            for field in set(message.fields) - event_type.model_fields.keys():
                raise message.error(f"fills {field}, which {event_type.__name__} does not have")
