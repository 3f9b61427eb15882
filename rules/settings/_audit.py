"""Finding the settings that a framework will reject, misread or ignore."""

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

Harm = Literal["rejected", "misread", "ignored"]
Change = dict[str, str | None]

# `logdoctor.sdk` offers this module as `audit`, and these two with it.
LOOKALIKES = variables.LOOKALIKES
intended_name = variables.intended_name

FALSE_WORDS = ("false", "no", "off", "0", "n", "f")
JAX_EQUIVALENTS: Mapping[tuple[str, str], Change] = {
    ("TF_GPU_ALLOCATOR", "cuda_malloc_async"): {ALLOCATOR: "cuda_async"},
    (ALLOW_GROWTH, "true"): {PREALLOCATE: "false"},
}


class SettingError(NamedTuple):
    kind: str
    harm: Harm
    variable: str
    value: str
    change: Change


def audit(
    env: Mapping[str, str], frameworks: Collection[Framework], jaxlib: Version | None
) -> list[SettingError]:
    """With no framework known, each variable is judged as its own framework would read it."""
    return [mistake for name in env for mistake in _mistakes(name, env, frameworks, jaxlib)]


def _mistakes(
    name: str, env: Mapping[str, str], frameworks: Collection[Framework], jaxlib: Version | None
) -> Iterator[SettingError]:
    value = env[name]

    def mistake(kind: str, harm: Harm, change: Change) -> SettingError:
        return SettingError(kind, harm, name, value, change)

    if name not in VARIABLES:
        if (meant := intended_name(name)) and meant not in env:
            yield mistake("misspelled", "misread", {name: None, meant: value})
    elif not value:
        return
    elif frameworks and not set(VARIABLES[name].read_by) & set(frameworks):
        if "jax" in frameworks and name.startswith("TF_"):
            equivalent = JAX_EQUIVALENTS.get((name, value), {})
            yield mistake("not_for_jax", "ignored", {name: None, **equivalent})
    elif name == NEW_FRACTION and below(jaxlib, VARIABLES[name].since_jaxlib or "0"):
        kept = env.get(OLD_FRACTION) or value
        yield mistake("too_new", "misread", {name: None, OLD_FRACTION: kept})
    elif name == OLD_FRACTION and env.get(NEW_FRACTION) and not below(jaxlib, "0.4.32"):
        yield mistake("both_fractions", "rejected", {name: None})
    elif name in FRACTION_NAMES:
        fraction = parse_fraction(value)
        spills = env.get(UNIFIED_MEMORY, "").lower() in ("1", "true")
        if fraction is None or (fraction > 1 and not spills):
            harm: Harm = "misread" if fraction else "rejected"
            yield mistake("fraction", harm, {name: intended_fraction(value)})
    elif name == ALLOCATOR:
        too_new = below(jaxlib, ALLOCATOR_SINCE.get(value.lower(), "0"))
        if too_new or value.lower() not in VARIABLES[name].values:
            yield mistake("allocator", "rejected", {name: intended_allocator(value)})
    elif name in (PREALLOCATE, ALLOW_GROWTH):
        meant = intended_switch(value)
        if value not in VARIABLES[name].values and (name, meant) != (PREALLOCATE, "true"):
            yield mistake("switch", "misread", {name: meant})
    elif name == "XLA_FLAGS":
        if gone := [flag for flag in value.split() if flags.is_gone(flag, jaxlib)]:
            kept = " ".join(flag for flag in value.split() if flag not in gone)
            yield SettingError("flags", "rejected", name, " ".join(gone), {name: kept or None})
        elif (dashed := with_dashes(value)) != " ".join(value.split()):
            yield mistake("dashes", "rejected", {name: dashed})
    elif VARIABLES[name].values and value not in VARIABLES[name].values:
        yield mistake("value", "misread", {name: None})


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
    """Mends flags that lost their dashes, or had them turned into a long one by an editor."""
    words = ((word, word.lstrip("-\N{EN DASH}\N{EM DASH}")) for word in value.split())
    return " ".join(f"--{bare}" if bare.startswith("xla_") else word for word, bare in words)
