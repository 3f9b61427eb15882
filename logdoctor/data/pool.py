"""The size of the GPU memory pool that a framework reserves, and how large it can safely be."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from packaging.version import Version

from logdoctor.data.variables import (
    ALLOCATOR,
    FRACTION_NAMES,
    NEW_FRACTION,
    OLD_FRACTION,
    PREALLOCATE,
    PREALLOCATION_OFF,
    UNIFIED_MEMORY,
    VARIABLES,
)
from logdoctor.data.versions import at_least, below

MIB = 1 << 20
GIB = 1 << 30
# A low estimate: a CUDA context takes from about 100 MiB to over 1 GiB.
CUDA_CONTEXT_BYTES = 300 * MIB
MAX_OVERHEAD_BYTES = 2 * GIB  # what a process can use outside its pool
BACK_OFF_FACTOR = 0.9  # the allocator retries a failed reservation with this share of it
FIRST_GROWING_JAXLIB = "0.12.1"  # from here on, the default pool can grow
FRACTION_FOR_ANY_CARD = 0.9
DEFAULT_FRACTION = 0.75
OLD_DEFAULT_FRACTION = 0.9  # before jaxlib 0.4.14
POOLLESS_ALLOCATORS = ("platform", "address")
JAXLIBS_THAT_ALWAYS_POOL = ("0.10.1", "0.10.2")


class JaxPool(NamedTuple):
    """How JAX reserves GPU memory under the job's variables."""

    fraction: float
    is_default: bool
    preallocates: bool
    grows: bool  # whether the pool can grow past the fraction
    exists: bool = True  # False where every array comes straight from the driver
    is_capped: bool = True  # False where the fraction is never a limit


def jax_pool(env: Mapping[str, str], jaxlib: Version | None) -> JaxPool:
    names = FRACTION_NAMES if reads_new_fraction(jaxlib) else (OLD_FRACTION,)
    chosen = next(filter(None, (parse_fraction(env.get(name)) for name in names)), None)
    allocator = env.get(ALLOCATOR, "").lower()
    exists = allocator not in POOLLESS_ALLOCATORS or str(jaxlib) in JAXLIBS_THAT_ALWAYS_POOL
    is_unified = env.get(UNIFIED_MEMORY, "").lower() in ("1", "true")
    is_capped = exists and allocator != "cuda_async" and not is_unified
    preallocates = exists and env.get(PREALLOCATE) not in PREALLOCATION_OFF
    default = OLD_DEFAULT_FRACTION if below(jaxlib, "0.4.14") else DEFAULT_FRACTION
    grows = chosen is None and preallocates and at_least(jaxlib, FIRST_GROWING_JAXLIB)
    return JaxPool(chosen or default, chosen is None, preallocates, grows, exists, is_capped)


def reads_new_fraction(jaxlib: Version | None) -> bool:
    """Return True if jaxlib reads XLA_CLIENT_MEM_FRACTION, or its release is unknown."""
    return not below(jaxlib, VARIABLES[NEW_FRACTION].since_jaxlib or "0")


def matches_pool(used: int, fraction: float, total: int) -> bool:
    """Return True if a process's memory is a pool of this fraction plus a CUDA context."""
    overhead = min(MAX_OVERHEAD_BYTES, total * 0.08)
    return 0.97 * fraction * total <= used <= fraction * total + overhead


def parse_fraction(text: str | None) -> float | None:
    try:
        value = float(text or "")
    except ValueError:
        return None
    return value if 0 < value < 1e6 else None


def headroom(capability: str | None) -> int:
    """Return the bytes to leave outside the pool for the CUDA context and libraries.

    This is TensorFlow's own reserve, the only figure that any framework publishes for it.
    """
    for ceiling, mebibytes in (("7", 500), ("8", 1050)):
        if below(capability, ceiling):
            return mebibytes * MIB
    return (1800 if at_least(capability, "9") else 1536) * MIB


def safe_fraction(total: int, others: int, reserve: int, processes: int = 1) -> float:
    """Return the largest fraction that leaves each process its reserve, rounded down to 0.01."""
    share = (total - others) / processes - reserve
    return max(0, math.floor(100 * share / total + 1e-9)) / 100


def is_back_off(first: int, last: int) -> bool:
    """Return True if `last` is `first` after one or more of the allocator's 10% reductions."""
    if not 0 < last < first:
        return False
    steps = math.log(last / first, BACK_OFF_FACTOR)
    return steps > 0.5 and abs(steps - round(steps)) < 0.01
