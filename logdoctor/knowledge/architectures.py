"""Which builds have code for which generations of GPU."""

from __future__ import annotations

import re

from logdoctor.knowledge.versions import FIRST_CUDA_OF_CAPABILITY, at_least, below

TURING = "7.5"
AMPERE = "8.0"
OLDEST_IN_ANY_BUILD = "5.0"  # CUDA 12 dropped Kepler
FIRST_CUDNN_FROM_TURING = "9.11"
# From 12.8 up to this release, cuBLAS can silently corrupt data on GPUs that have Tensor Memory.
FIRST_FAULTY_CUBLAS, FIRST_FIXED_CUBLAS = "12.8", "13.2"
JETSONS = ("5.3", "6.2", "7.2", "8.7", "11.0")
# These run the code of an earlier GPU of their generation, which has been built for longer.
RUNS_CODE_OF = {"8.9": "8.6", "10.3": "10.0", "12.1": "12.0"}
# AMD's builds cover few consumer chips. The others run the code of their generation's first.
AMD_STAND_INS = {"gfx103": "10.3.0", "gfx110": "11.0.0", "gfx115": "11.0.0", "gfx90c": "9.0.0"}


def first_cuda(capability: str | None) -> str | None:
    """The first whose compiler knows this GPU."""
    return FIRST_CUDA_OF_CAPABILITY.get(capability or "")


def first_build(capability: str | None) -> str | None:
    """The first CUDA whose ready-made code runs on this GPU."""
    return first_cuda(RUNS_CODE_OF.get(capability or "", capability))


def is_before_turing(capability: str | None) -> bool:
    return below(capability, TURING)


def needs_fixed_cublas(capability: str | None) -> bool:
    return at_least(capability, "10") and below(capability, "12")


def amd_stand_in(target: str | None) -> str | None:
    """The value of HSA_OVERRIDE_GFX_VERSION for a chip such as `gfx1031`."""
    chip = re.match(r"gfx\w+", target or "")
    known = (value for start, value in AMD_STAND_INS.items() if chip and chip[0].startswith(start))
    return next(known, None)
