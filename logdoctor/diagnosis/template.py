"""The words of a rule: the blocks of its Jinja template."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from pathlib import Path

import jinja2
from jinja2 import nodes

from logdoctor import phrases
from logdoctor.diagnosis.card import holders_phrase
from logdoctor.errors import LogdoctorError
from logdoctor.resources import read_text, resource_folder

SHARED_FILES = ("fixes.j2", "plans.j2")
PARAGRAPH = "\0"  # replaces a template's own `¶`, which a value from a log cannot do


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_one_line)
    environment.filters.update(
        size=phrases.size,
        mebibytes=phrases.mebibytes,
        percent=phrases.percent,
        holders=holders_phrase,
        numbered=lambda numbers, noun: phrases.numbered(noun, numbers),
    )
    return environment


def _one_line(value: object) -> str:
    """A value from a log cannot start a paragraph, or carry an escape sequence."""
    return phrases.printable(str(value))


@functools.cache
def blocks_in(path: Path) -> dict[str, nodes.Block]:
    try:
        tree = _environment().parse(read_text(path).replace("¶", PARAGRAPH))
    except jinja2.TemplateSyntaxError as error:
        raise LogdoctorError(f"{path}:{error.lineno}: {error.message}") from error
    blocks: dict[str, nodes.Block] = {}
    for block in tree.find_all(nodes.Block):
        if blocks.setdefault(block.name, block) is not block:
            raise LogdoctorError(f"{path}: block {block.name} is defined twice")
    return blocks


@functools.cache
def _compiled(path: Path, block: str) -> jinja2.Template:
    """Compile one block, since a report needs few of a file's and compiling is slow."""
    return _environment().from_string(nodes.Template(blocks_in(path)[block].body))


class Template:
    """The block `title__stuck` stands in for `title` where a rule chooses the wording `stuck`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = (path, *(resource_folder("rules") / name for name in SHARED_FILES))

    def check(self) -> None:
        blocks_in(self._path)

    def find(self, block: str, wording: str | None = None) -> tuple[Path, str] | None:
        """A rule's own block wins over a shared one, in any wording."""
        names = (f"{block}__{wording}", block)
        return next(((f, n) for f in self._files for n in names if n in blocks_in(f)), None)

    def say_if_present(
        self, block: str, context: Mapping[str, object], wording: str | None = None
    ) -> str | None:
        return self.say(block, context, wording) if self.find(block, wording) else None

    def say(self, block: str, context: Mapping[str, object], wording: str | None = None) -> str:
        """Lines run together, and `¶` starts a paragraph."""
        found = self.find(block, wording)
        if found is None:
            raise LookupError(f"{self._path.name} has no block {block!r}")

        def say(block: str, wording: str | None = None, **more: object) -> str:
            return self.say(block, {**context, **more}, wording)

        text = _compiled(*found).render({"say": say, **context})
        paragraphs = (" ".join(paragraph.split()) for paragraph in text.split(PARAGRAPH))
        return "\n\n".join(filter(None, paragraphs))
