"""Parse YAML, and leave every value as text."""

from __future__ import annotations

from typing import Any

import yaml

from logdoctor.errors import FormatError


def parse_yaml(text: str) -> Any:
    """Return dicts, lists, strings and None. YAML would read `3.10` as 3.1, and `off` as False."""
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "not valid YAML"
        raise FormatError(f"line {mark.line + 1}: {problem}" if mark else problem) from error
    try:
        return _plain_data(root)
    except RecursionError:
        raise FormatError("an alias refers to itself") from None


def _plain_data(node: yaml.Node | None) -> Any:
    if node is None or node.tag.endswith(":null"):
        return None
    if isinstance(node, yaml.SequenceNode):
        return [_plain_data(item) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    mapping = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise FormatError(f"line {line}: put quotes around a value that begins with {{{{")
        if key.value in mapping:
            raise FormatError(f"{key.value}: given twice (line {line})")
        mapping[key.value] = _plain_data(value)
    return mapping
