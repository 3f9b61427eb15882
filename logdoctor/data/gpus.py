"""What a GPU's name tells of its memory and its generation.

What the kernel's Xid codes mean, and what each calls for, by NVIDIA's catalogue.
"""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from logdoctor.data.pool import GIB

SIZE_IN_NAME = re.compile(r"(\d+) ?GB", re.IGNORECASE)
# By the GiB of the smallest variant that is sold under the name.
MODELS = {
    8: ("RTX 2070", "RTX 2080", "RTX 3070", "RTX 3080", "RTX 4060", "RTX 4070", "GTX 1080"),
    11: ("K80", "GTX 1080 Ti", "RTX 2080 Ti"),
    12: ("TITAN X", "TITAN Xp", "TITAN V", "P100", "RTX 4080"),
    16: ("T4", "V100", "RTX A4000", "RTX 5080"),
    22: ("A10", "A10G", "L4", "P40"),
    24: ("A30", "RTX 3090", "RTX 4090", "RTX A5000", "TITAN RTX", "RTX 6000"),
    32: ("V100S", "RTX 5090"),
    40: ("A100", "A800"),
    45: ("A40", "L40", "L40S"),
    48: ("RTX A6000", "RTX 6000 Ada", "RTX 8000"),
    80: ("H100", "H800"),
    96: ("GH200",),  # the size in its name is that of the CPU's memory
    140: ("H200",),
    179: ("B200",),
}
LARGEST = max(MODELS) * GIB
# The first pattern that a name holds gives its compute capability.
CAPABILITIES = (
    (r"GB10", "12.1"),
    (r"RTX 50[5-9]0|RTX PRO", "12.0"),
    (r"G?B300", "10.3"),
    (r"G?B200", "10.0"),
    (r"G?H[128]00|H20", "9.0"),
    (r"RTX 40[5-9]0|L4|L40S?|L20|Ada", "8.9"),
    (r"Orin", "8.7"),
    (r"RTX 30[5-9]0|RTX A\d+|A10G?|A40", "8.6"),
    (r"A100|A800|A30", "8.0"),
    (r"RTX 20[5-8]0|GTX 16\d0|T4|TITAN RTX|Quadro RTX", "7.5"),
    (r"Xavier", "7.2"),
    (r"V100S?|TITAN V", "7.0"),
    (r"GTX 10\d0|P40?|TITAN Xp|Quadro P\d+", "6.1"),
    (r"P100", "6.0"),
    (r"GTX 9\d0|M[46]0", "5.2"),
    (r"K80", "3.7"),
    (r"K[24]0\w?", "3.5"),
)


def memory_of(model: str | None) -> int | None:
    """In bytes, give or take what the driver reserves. None for a laptop's, which vary too much."""
    if not model or "laptop" in model.lower() or re.search(r"-\d+[QCB]\b", model):  # or a vGPU's
        return None
    sizes = SIZE_IN_NAME.findall(model)
    if sizes and "GH200" not in model:
        return int(sizes[-1]) * GIB  # a MIG slice's size follows its card's
    named = [
        (len(name), size)
        for size, names in MODELS.items()
        for name in names
        if re.search(rf"\b{name}\b", model, re.IGNORECASE)
    ]
    return max(named)[1] * GIB if named else None


def capability_of(model: str | None) -> str | None:
    named = (known for name, known in CAPABILITIES if re.search(rf"\b({name})\b", model or ""))
    return next(named, None)


def shares_host_memory(model: str | None) -> bool:
    """A GB10 or a Jetson has no memory of its own."""
    return bool(re.search(r"\b(GB10|Thor|Orin|Xavier|Tegra)\b", model or ""))


class Xid(NamedTuple):
    meaning: str
    need: Literal["repair", "reset", "restart"]


XIDS = {
    46: Xid("a GPU that stopped processing", "reset"),
    48: Xid("an uncorrectable memory error", "repair"),
    61: Xid("an internal controller fault", "repair"),
    62: Xid("an internal controller fault", "repair"),
    64: Xid("a failure to retire bad memory", "repair"),
    74: Xid("an NVLink error", "repair"),
    79: Xid("a GPU that fell off the bus", "repair"),
    94: Xid("a memory error that was contained in one process", "restart"),
    95: Xid("an uncontained memory error", "repair"),
    109: Xid("a time-out while switching contexts", "reset"),
    110: Xid("a security fault", "reset"),
    119: Xid("a firmware time-out", "repair"),
    120: Xid("a firmware error", "repair"),
    136: Xid("a link that failed to train", "reset"),
    140: Xid("an unrecovered memory error", "repair"),
    143: Xid("a GPU that failed to initialise", "reset"),
    **dict.fromkeys(range(144, 151), Xid("an NVLink error", "reset")),
    154: Xid("a GPU that needs recovery", "reset"),
    155: Xid("an NVLink error", "reset"),
    156: Xid("a resource that was retired", "reset"),
    158: Xid("a fatal time-out", "reset"),
}
