"""Find the settings that a framework will reject, misread or ignore."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from packaging.version import Version

from logdoctor.data import flags, variables
from logdoctor.data.pool import parse_fraction
from logdoctor.data.variables import (
    ALLOCATOR,
    ALLOCATOR_SINCE,
    ALLOW_GROWTH,
    FRACTION_NAMES,
    NEW_FRACTION,
    OLD_FRACTION,
    PREALLOCATE,
    UNIFIED_MEMORY,
    VARIABLES,
    Framework,
)
from logdoctor.data.versions import below

Effect = Literal["rejected", "misread", "ignored"]
Change = dict[str, str | None]

FALSE_WORDS = ("false", "no", "off", "0", "n", "f")
JAX_EQUIVALENTS: Mapping[tuple[str, str], Change] = {
    ("TF_GPU_ALLOCATOR", "cuda_malloc_async"): {ALLOCATOR: "cuda_async"},
    (ALLOW_GROWTH, "true"): {PREALLOCATE: "false"},
}


class SettingError(NamedTuple):
    kind: str
    effect: Effect
    variable: str
    value: str
    change: Change


def audit(
    env: Mapping[str, str], frameworks: Collection[Framework], jaxlib: Version | None
) -> list[SettingError]:
    """Check every variable. If the framework is unknown, assume the one that reads it."""
    return [error for name in env for error in _errors(name, env, frameworks, jaxlib)]


def _errors(
    name: str, env: Mapping[str, str], frameworks: Collection[Framework], jaxlib: Version | None
) -> Iterator[SettingError]:
    value = env[name]

    def error(kind: str, effect: Effect, change: Change) -> SettingError:
        return SettingError(kind, effect, name, value, change)

    if name not in VARIABLES:
        if (meant := variables.intended_name(name)) and meant not in env:
            yield error("misspelled", "misread", {name: None, meant: value})
    elif not value:
        return
    elif frameworks and not set(VARIABLES[name].read_by) & set(frameworks):
        if "jax" in frameworks and name.startswith("TF_"):
            equivalent = JAX_EQUIVALENTS.get((name, value), {})
            yield error("not_for_jax", "ignored", {name: None, **equivalent})
    elif name == NEW_FRACTION and below(jaxlib, VARIABLES[name].since_jaxlib or "0"):
        kept = env.get(OLD_FRACTION) or value
        yield error("too_new", "misread", {name: None, OLD_FRACTION: kept})
    elif name == OLD_FRACTION and env.get(NEW_FRACTION) and not below(jaxlib, "0.4.32"):
        yield error("both_fractions", "rejected", {name: None})
    elif name in FRACTION_NAMES:
        fraction = parse_fraction(value)
        spills = env.get(UNIFIED_MEMORY, "").lower() in ("1", "true")
        if fraction is None or (fraction > 1 and not spills):
            effect: Effect = "misread" if fraction else "rejected"
            yield error("fraction", effect, {name: intended_fraction(value)})
    elif name == ALLOCATOR:
        too_new = below(jaxlib, ALLOCATOR_SINCE.get(value.lower(), "0"))
        if too_new or value.lower() not in VARIABLES[name].values:
            yield error("allocator", "rejected", {name: intended_allocator(value)})
    elif name in (PREALLOCATE, ALLOW_GROWTH):
        meant = intended_switch(value)
        if value not in VARIABLES[name].values and (name, meant) != (PREALLOCATE, "true"):
            yield error("switch", "misread", {name: meant})
    elif name == "XLA_FLAGS":
        if gone := [flag for flag in value.split() if flags.is_removed(flag, jaxlib)]:
            kept = " ".join(flag for flag in value.split() if flag not in gone)
            yield SettingError("flags", "rejected", name, " ".join(gone), {name: kept or None})
        elif (dashed := with_dashes(value)) != " ".join(value.split()):
            yield error("dashes", "rejected", {name: dashed})
    elif VARIABLES[name].values and value not in VARIABLES[name].values:
        yield error("value", "misread", {name: None})


def intended_fraction(value: str) -> str | None:
    """`80%`, `80` and `0,8` all mean 0.8. None if the value gives no clue."""
    number = parse_fraction(value.strip("\"' ").rstrip("%").replace(",", "."))
    if number and (number >= 10 or value.endswith("%")):
        number /= 100
    return f"{number:g}" if number and 0.01 <= number <= 1 else None


def intended_allocator(value: str) -> str | None:
    if "async" in value.lower():
        return None if value.lower() in ALLOCATOR_SINCE else "cuda_async"
    close = difflib.get_close_matches(value.lower(), ("platform", "bfc"), n=1, cutoff=0.7)
    return close[0] if close else None


def intended_switch(value: str) -> str:
    return "false" if value.strip("\"' ").lower() in FALSE_WORDS else "true"


def with_dashes(value: str) -> str:
    """Repair flags that lost their hyphens, or that an editor gave a long dash."""
    words = ((word, word.lstrip("-\N{EN DASH}\N{EM DASH}")) for word in value.split())
    return " ".join(f"--{bare}" if bare.startswith("xla_") else word for word, bare in words)
