"""Render the text of findings, from a Jinja file's blocks or from a known issue's keys."""

from __future__ import annotations

import functools
import shlex
from collections.abc import Mapping
from pathlib import Path

import jinja2
from jinja2 import meta, nodes

from logdoctor import phrases
from logdoctor.analysis.gpu_memory import holders_phrase
from logdoctor.errors import LogdoctorError
from logdoctor.index import indexed
from logdoctor.resources import read_text, resource_folder

SHARED_FILES = ("fixes.j2", "memory_fixes.j2", "dependency_fixes.j2", "plans.j2", "gpu_plans.j2")
PARAGRAPH_BREAK = "\0"  # replaces `¶` in templates, so a `¶` from a log stays text


class Template:
    """A rule's named blocks of text, together with the blocks that all rules share.

    The block `title__stuck` replaces `title` if a rule chooses the wording `stuck`.
    """

    def __init__(self, path: Path, sources: Mapping[str, str] | None = None) -> None:
        """Read the blocks from the file at `path`, unless a known issue gives them as `sources`."""
        self._path = path
        self._sources = sources or {}
        shared = [resource_folder("rules") / name for name in SHARED_FILES]
        self._files = shared if sources else [path, *shared]

    def find(self, block: str, wording: str | None = None) -> tuple[Path, str] | None:
        """Return the block's file and full name. A rule's own block wins over a shared one."""
        if block in self._sources:
            return self._path, block
        names = (f"{block}__{wording}", block)
        for path in self._files:
            for name in names:
                if name in blocks_in(path):
                    return path, name
        return None

    def render_if_present(
        self, block: str, context: Mapping[str, object], wording: str | None = None
    ) -> str | None:
        """Render a block, or return None if it is missing or empty."""
        if self.find(block, wording) is None:
            return None
        return self.render(block, context, wording) or None

    def render(self, block: str, context: Mapping[str, object], wording: str | None = None) -> str:
        """Render a block. Its lines are joined, and `¶` starts a paragraph."""
        found = self.find(block, wording)
        if found is None:
            raise LookupError(f"{self._path.name} has no block {block!r}")

        def say(block: str, wording: str | None = None, **more: object) -> str:
            return self.render(block, {**context, **more}, wording)

        path, name = found
        template = _compiled(
            self._sources[name] if name in self._sources else blocks_in(path)[name]
        )
        text = template.render({"say": say, **context})
        paragraphs = (" ".join(paragraph.split()) for paragraph in text.split(PARAGRAPH_BREAK))
        return "\n\n".join(filter(None, paragraphs))


def render_value(source: str, context: Mapping[str, object]) -> str:
    return _environment().from_string(source).render(context)


def render_command(source: str, context: Mapping[str, object]) -> str:
    """Quote every value, so that text from a log stays one word of the command."""
    quoting = _environment().overlay(finalize=lambda value: shlex.quote(_one_line(value)))
    return quoting.from_string(source).render(context)


def variables_in(source: str) -> set[str]:
    """Return the names that a template uses. Bad syntax or filters raise `TemplateSyntaxError`."""
    return meta.find_undeclared_variables(_environment().parse(source))


def with_placeholders(source: str) -> str:
    """Render without a job: a value is its name in capitals, and conditional text is left out."""
    tree = _environment().parse(source.replace("¶", PARAGRAPH_BREAK))
    text = _placeholder(tree)
    if not text.strip() and (condition := tree.find(nodes.If)):  # all of it was conditional
        text = "".join(map(_placeholder, condition.body))
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split(PARAGRAPH_BREAK))
    return "\n\n".join(filter(None, paragraphs))


def _placeholder(node: nodes.Node | None) -> str:
    match node:
        case nodes.TemplateData():
            return node.data
        case nodes.Const():
            return str(node.value)
        case nodes.Name():
            return node.name.upper()
        case nodes.Getattr():
            return node.attr.upper()
        case nodes.If(test=nodes.Call(node=nodes.Getattr(attr="may_run"))) | nodes.For():
            return "".join(map(_placeholder, node.body))
        case nodes.If():
            return "".join(map(_placeholder, node.else_))
        case nodes.CondExpr():
            return _placeholder(node.expr2)
        case nodes.Or():
            return _placeholder(node.right)
        case nodes.Template() | nodes.Output() | nodes.Concat():
            return "".join(map(_placeholder, node.iter_child_nodes()))
        case nodes.Call(node=nodes.Getattr(attr="option"), args=[name, *_]):
            return f"{_placeholder(name).upper()}_OPTION"
        case nodes.Call(node=nodes.Getattr(node=receiver)):  # a method, such as `name.strip()`
            return _placeholder(receiver)
        case nodes.Call() | nodes.Assign() | None:
            return ""
    return _placeholder(next(node.iter_child_nodes(), None))  # such as the value before a filter


@functools.cache
def blocks_in(path: Path) -> dict[str, str]:
    """Return the source of each block of a file, or raise `LogdoctorError` with an error's line."""
    try:
        return indexed(_split_into_blocks, read_text(path))
    except jinja2.TemplateSyntaxError as error:
        raise LogdoctorError(f"{path}:{error.lineno}: {error.message}") from error
    except ValueError as error:
        raise LogdoctorError(f"{path}: {error}") from error


def _split_into_blocks(source: str) -> dict[str, str]:
    """A report needs few of a file's blocks, and compiling the others would be slow."""
    _environment().parse(source)  # raises for bad syntax
    _, kinds, texts = zip(*_environment().lex(f"{source} "), strict=True)
    blocks: dict[str, str] = {}
    open_blocks = []  # the name and first token of each
    for start in (index for index, kind in enumerate(kinds) if kind == "block_begin"):
        end = kinds.index("block_end", start)
        tag, *names = (texts[index] for index in range(start, end) if kinds[index] == "name")
        if tag == "block":
            open_blocks.append((names[0], start))
        elif tag == "endblock":
            name, first = open_blocks.pop()
            if name in blocks:
                raise ValueError(f"block {name} is defined twice")
            blocks[name] = "".join(texts[first : end + 1])
    return blocks


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        finalize=_one_line,
        optimized=False,  # most blocks are rendered once
    )
    environment.filters.update(
        size=phrases.size,
        mebibytes=phrases.mebibytes,
        percent=phrases.percent,
        holders=holders_phrase,
        numbered=lambda numbers, noun: phrases.numbered(noun, numbers),
    )
    return environment


def _one_line(value: object) -> str:
    """Keep a value from a log from starting a paragraph or carrying an escape sequence."""
    return phrases.printable(str(value))


@functools.cache
def _compiled(source: str) -> jinja2.Template:
    environment = _environment()
    code = compile(python_source(source), "<template>", "exec")
    return jinja2.Template.from_code(environment, code, environment.make_globals(None))


def python_source(source: str) -> str:
    """Return a block's Python code. The index has that of the blocks in built-in files."""
    return indexed(_translate, source, jinja2.__version__)


def _translate(source: str, _jinja_version: str) -> str:
    return _environment().compile(source.replace("¶", PARAGRAPH_BREAK), raw=True)
