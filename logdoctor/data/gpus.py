"""Facts about NVIDIA GPUs: memory and compute capability by model name, and Xid error codes."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from logdoctor.data.pool import GIB

SIZE_IN_NAME = re.compile(r"(\d+) ?GB", re.IGNORECASE)
VIRTUAL_GPU_SUFFIX = re.compile(r"-\d+[QCB]\b")
# Model names by memory in GiB. A name that is sold in several sizes has its smallest.
MODELS_BY_GIB = {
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
MAX_MEMORY_BYTES = max(MODELS_BY_GIB) * GIB  # the memory of the largest GPU, in bytes
# The first pattern that matches a GPU's name gives its compute capability.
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


class Xid(NamedTuple):
    """What one of the driver's Xid codes means, and the recovery that it needs."""

    meaning: str
    recovery: Literal["repair", "reset", "restart"]


# From NVIDIA's Xid catalogue.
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
    159: Xid("an error on the link between the GPU and its CPU", "reset"),
    167: Xid("a fatal time-out on the PCIe link", "repair"),
    169: Xid("an internal controller fault", "repair"),
    **dict.fromkeys((171, 172), Xid("an uncorrectable memory error", "repair")),
}


def memory_of(model: str | None) -> int | None:
    """Return a model's approximate memory in bytes. Laptops and vGPUs vary too much to tell."""
    if not model or "laptop" in model.lower() or VIRTUAL_GPU_SUFFIX.search(model):
        return None
    sizes = SIZE_IN_NAME.findall(model)
    if sizes and "GH200" not in model:
        return int(sizes[-1]) * GIB  # a MIG slice's size follows its card's
    matches = [
        (len(name), size)
        for size, names in MODELS_BY_GIB.items()
        for name in names
        if re.search(rf"\b{name}\b", model, re.IGNORECASE)
    ]
    return max(matches)[1] * GIB if matches else None  # the longest name is the most specific


def capability_of(model: str | None) -> str | None:
    """Return a model's compute capability."""
    for pattern, capability in CAPABILITIES:
        if re.search(rf"\b({pattern})\b", model or ""):
            return capability
    return None


def shares_host_memory(model: str | None) -> bool:
    """Return True for a GB10 or a Jetson, which have no memory of their own."""
    return bool(re.search(r"\b(GB10|Thor|Orin|Xavier|Tegra)\b", model or ""))
