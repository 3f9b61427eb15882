"""Read one line of a job's loop, such as `step 120: loss=0.5` or a progress bar."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from logdoctor.events.loops import LoopKind
from logdoctor.parsing.digits import Span, mask_digits
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.prefixes import Prefix

MAX_LINE_LENGTH = 400
MAX_COUNTER_DIGITS = 18
# How many letters at the start of a line identify its loop.
PROGRESS_WORDING_LENGTH = 12
OTHER_WORDING_LENGTH = 32
NOT_LETTERS = re.compile(r"[^A-Za-z]+")
NUMBER = re.compile(r"\d+")


class Step(NamedTuple):
    """One line of a loop."""

    wording: str  # the line's first letters, which are the same in every step of the loop
    kind: LoopKind
    counters: tuple[int, ...]
    has_counter: bool  # False if `counters` are merely all the numbers on the line


class _Layout(NamedTuple):
    """What all steps of one shape have in common."""

    wording: str
    kind: LoopKind
    counters: list[Span]
    total: Span | None
    has_counter: bool


def read_step(text: str, prefix: Prefix) -> Step:
    body = prefix.tags[-1].end if prefix.tags else 0  # a bar is part of the step
    layout = _layout(mask_digits(text[:MAX_LINE_LENGTH]), body, prefix.is_progress)
    # Bars without a description differ only in their totals.
    total = f"/{text[slice(*layout.total)]}" if layout.total else ""
    counters = tuple(int(text[start:end][:MAX_COUNTER_DIGITS]) for start, end in layout.counters)
    return Step(layout.wording + total, layout.kind, counters, layout.has_counter)


@functools.lru_cache(maxsize=1024)
def _layout(shape: str, body: int, is_progress: bool) -> _Layout:
    counters = [
        found.span(1 if found[1] else 2) for found in pattern("COUNTER").finditer(shape, body)
    ]
    bar = pattern("BAR").match(shape, body)
    wording = NOT_LETTERS.sub("", bar["description"] if bar else shape[body:])
    return _Layout(
        wording=wording[: PROGRESS_WORDING_LENGTH if is_progress else OTHER_WORDING_LENGTH],
        kind=_kind(shape[body:], is_progress),
        counters=counters or [found.span() for found in NUMBER.finditer(shape, body)],
        total=bar.span("total") if bar and bar["total"] and not wording else None,
        has_counter=bool(counters),
    )


def _kind(text: str, is_progress: bool) -> LoopKind:
    is_training = is_progress and pattern("TRAINING").search(text)
    if is_training and not pattern("EVALUATION").match(text):
        return "training"
    if pattern("TRANSFER").search(text):
        return "transfer"
    if pattern("PREPARING").search(text):
        return "setup"
    return "work" if is_progress else "other"
