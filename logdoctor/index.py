"""Summaries of the built-in grammars and rules, generated when the package is built.

Reading every grammar with Lark takes seconds, so a run looks up each file's summary here and loads
only what its log needs. A summary is stored under a hash of its inputs. A file that was added or
edited since the build, or that belongs to a site, is summarised when it is loaded.
"""

from __future__ import annotations

import functools
import hashlib
import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic_core import from_json

T = TypeVar("T")

INDEX_FILE = Path(__file__).with_name("index.json")

_used: dict[str, Any] = {}


def indexed(summarise: Callable[..., T], *texts: str) -> T:
    """Return `summarise(*texts)`, which must be JSON data that depends on nothing else."""
    inputs = "\0".join([summarise.__name__, _source_hash(summarise), *texts])
    key = hashlib.sha256(inputs.encode(errors="replace")).hexdigest()
    if key not in _used:
        _used[key] = _stored()[key] if key in _stored() else summarise(*texts)
    summary: T = _used[key]
    return summary


def save() -> None:
    """Write every summary that this process has used."""
    draft = INDEX_FILE.with_suffix(".tmp")
    draft.write_text(json.dumps(_used, separators=(",", ":")), encoding="utf-8")
    draft.replace(INDEX_FILE)


@functools.cache
def _stored() -> dict[str, Any]:
    return from_json(INDEX_FILE.read_bytes()) if INDEX_FILE.exists() else {}


@functools.cache
def _source_hash(function: Callable[..., object]) -> str:
    """Editing the module that makes a summary outdates it too."""
    return hashlib.sha256(Path(inspect.getfile(function)).read_bytes()).hexdigest()
