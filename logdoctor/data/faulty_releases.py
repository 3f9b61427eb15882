"""Releases of NVIDIA's libraries and driver that have a known bug. See docs/faulty-releases.md."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

Component = Literal["cuBLAS", "cuDNN", "NCCL", "driver"]
Symptom = Literal["illegal_address", "collective_timeout", "conv3d_memory", "sigfpe"]

# The wheels that can hold each library.
WHEELS: Mapping[Component, tuple[str, ...]] = {
    "cuBLAS": ("nvidia-cublas", "nvidia-cublas-cu12", "nvidia-cublas-cu11"),
    "cuDNN": ("nvidia-cudnn-cu13", "nvidia-cudnn-cu12", "nvidia-cudnn-cu11"),
    "NCCL": ("nvidia-nccl-cu13", "nvidia-nccl-cu12", "nvidia-nccl-cu11"),
}
NCCL_COMMITS = "https://github.com/NVIDIA/nccl/commit/"
CUDNN_NOTES = "https://docs.nvidia.com/deeplearning/cudnn/backend/latest/release-notes.html"


class FaultyRelease(NamedTuple):
    """One bug, the releases that have it, and the jobs that can meet it."""

    component: Component
    versions: str  # a range
    effect: str  # a predicate, whose subject is the release
    fixed_in: str
    source: str
    symptom: Symptom | None = None  # how a failed job shows it; None if only `env` reports it
    gpu: str | None = None  # a pattern for the GPU's name
    capability: str | None = None  # a range
    needs_several_gpus: bool = False
    packages: Mapping[str, str] = {}  # other packages, with ranges
    beside: Mapping[Component, str] = {}  # other components, with ranges
    is_rare: bool = False  # most jobs that meet the conditions are not affected
    workaround: Mapping[str, str] = {}  # variables that avoid it


FAULTY_RELEASES = (
    FaultyRelease(
        "cuBLAS",
        ">=12.1,<12.3",
        "crashes with a floating point exception in some half-precision matrix products on the H20",
        fixed_in="12.4.5.8",
        source="https://github.com/vllm-project/vllm/issues/4392",
        symptom="sigfpe",
        gpu=r"\bH20\b",
    ),
    FaultyRelease(
        "cuDNN",
        "==9.10.0.*",
        "is not binary-compatible with other releases, and recent JAX refuses to use it",
        fixed_in="9.10.1",
        source=f"{CUDNN_NOTES}#cudnn-9-10-1",
        packages={"jaxlib": ">=0"},
    ),
    FaultyRelease(
        "cuDNN",
        ">=9,<9.10",
        "can give wrong matrix products with cuBLAS 12.9 or newer when one process uses several "
        "GPUs, and recent JAX refuses that combination",
        fixed_in="9.10.1",
        source=f"{CUDNN_NOTES}#cudnn-9-10-0",
        needs_several_gpus=True,
        packages={"jaxlib": ">=0"},
        beside={"cuBLAS": ">=12.9"},
    ),
    FaultyRelease(
        "cuDNN",
        ">=9.8,<9.15",
        "has a bug in half-precision 3D convolutions, so PyTorch 2.9 runs them with a slower "
        "kernel that needs several times the memory (2.9.0 does so with any cuDNN, so use 2.9.1)",
        fixed_in="9.15",
        source="https://github.com/pytorch/pytorch/issues/166643",
        symptom="conv3d_memory",
        capability=">=7.5",  # the fixed cuDNN does not run on older GPUs
        packages={"torch": "==2.9.*"},
        is_rare=True,
    ),
    FaultyRelease(
        "NCCL",
        "==2.18.1",
        "can corrupt an all-reduce between nodes that have one network adapter for each GPU",
        fixed_in="2.18.3",
        source=f"{NCCL_COMMITS}ea383122",
        needs_several_gpus=True,
        is_rare=True,
        workaround={"NCCL_PROTO": "^LL128"},
    ),
    FaultyRelease(
        "NCCL",
        ">=2.25,<=2.26.2",
        "crashes with an illegal memory access on RTX 50 and RTX PRO Blackwell cards",
        fixed_in="2.26.5",
        source="https://github.com/pytorch/pytorch/issues/152780",
        symptom="illegal_address",
        capability="==12.0",
        needs_several_gpus=True,
    ),
    FaultyRelease(
        "NCCL",
        ">=2.25,<2.26.5",
        "can hang in all-to-all exchanges among more than 80 ranks that share an NVLink domain",
        fixed_in="2.26.5",
        source=f"{NCCL_COMMITS}3000e3c7",
        gpu=r"\bGB[23]00\b",
        needs_several_gpus=True,
        is_rare=True,
    ),
    FaultyRelease(
        "driver",
        ">=525,<525.105",
        "offers peer-to-peer transfers between RTX 4090 cards, where they do not work, "
        "so that NCCL hangs",
        fixed_in="525.105.17",
        source="https://github.com/NVIDIA/nccl-tests/issues/117",
        symptom="collective_timeout",
        gpu=r"\bRTX 4090\b",
        needs_several_gpus=True,
        workaround={"NCCL_P2P_DISABLE": "1"},
    ),
)
