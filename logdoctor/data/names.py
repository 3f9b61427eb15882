"""When each name and keyword argument of a library came and went.

`scripts/name_table.py` writes one compressed table for each top-level module. Its first line is the
package's name on the index. Each other line has four cells: a module or function, the first release
that has the names, the first that no longer does, and the names. A keyword ends with `=`. An empty
release means the oldest or newest that was read. A name that never changed is not listed.
"""

from __future__ import annotations

import functools
import gzip
import re
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("names")
# Errors give internal names, such as `keras._tf_keras.keras.layers` for `tf.keras.layers`.
INTERNAL_NAMES = (
    (re.compile(r"^(?:tensorflow\.keras|keras\.(?:api\.)?_(?:tf_keras|v2)\.keras)\b"), "keras"),
    (re.compile(r"^keras\.api\b"), "keras"),
    (re.compile(r"^tensorflow(?:_core)?\._api\.v2\b"), "tensorflow"),
    (re.compile(r"^lightning\.pytorch\b"), "pytorch_lightning"),
)


class Span(NamedTuple):
    """The releases that have a name. It may also be missing from some in between."""

    package: str
    since: str | None
    removed_in: str | None  # the first release without it


def canonical(name: str) -> str:
    """Return the spelling of a dotted name that the tables use."""
    for internal, public in INTERNAL_NAMES:
        name = internal.sub(public, name)
    return name


def prefixes(name: str) -> list[str]:
    """Return `a`, `a.b` and `a.b.c` for `a.b.c`."""
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]


def span_of(name: str) -> Span | None:
    """Look up a name, such as `jax.tree_map`, or a keyword, such as `jax.numpy.clip.a_max=`."""
    owner, _, last = canonical(name).rpartition(".")
    rows = _table(owner.partition(".")[0]).get(owner, [])
    span = next((span for span, names in rows if last in names.split()), None)
    # The package `lightning` holds a copy of each release of `pytorch-lightning`.
    return span._replace(package="lightning") if span and name.startswith("lightning.") else span


def keyword_spans(module: str, function: str, keyword: str) -> dict[str, Span]:
    """Return a keyword's span in each function of a top-level module that has this name.

    Python's error gives only the end of a function's name, such as `clip` or `Trainer.train`.
    """
    return {
        owner: span
        for owner, rows in _table(module).items()
        if owner.endswith(f".{function}")
        for span, names in rows
        if f"{keyword}=" in names.split()
    }


@functools.cache
def modules() -> list[str]:
    """Return the top-level modules that have a table."""
    return sorted(path.name.partition(".")[0] for path in FOLDER.glob("*.tsv.gz"))


@functools.cache
def _table(module: str) -> dict[str, list[tuple[Span, str]]]:
    if module not in modules():
        return {}
    text = gzip.decompress((FOLDER / f"{module}.tsv.gz").read_bytes()).decode()
    package, *lines = text.splitlines()
    rows: dict[str, list[tuple[Span, str]]] = {}
    for line in lines:
        owner, since, removed_in, names = line.split("\t")
        rows.setdefault(owner, []).append((Span(package, since or None, removed_in or None), names))
    return rows
