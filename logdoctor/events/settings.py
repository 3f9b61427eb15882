"""Variables, flags and calls that a framework rejected."""

from __future__ import annotations

from typing import Literal

from logdoctor.events.base import Context, Event


class FlagsRejected(Event):
    form: Literal["unknown", "value", "file"]
    variable: str = "XLA_FLAGS"
    flags: str


class SettingRejected(Event):
    form: Literal[
        "both_fractions",
        "allocator",
        "growth",
        "late",
        "torch_allocator",
        "determinism",
        "rendezvous",
        "devices",
    ]
    value: str | None = None


class NumberRejected(Context):
    value: str
