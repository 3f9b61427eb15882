"""Packages that depend closely on a framework's release, by the name that they are imported by."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

Kind = Literal["paired", "compiled", "same_series", "python"]


class Extension(NamedTuple):
    """A `paired` one names its framework's release, so an installer can choose it."""

    package: str
    kind: Kind


def _all(kind: Kind, *names: str) -> dict[str, Extension]:
    return {name.replace("-", "_"): Extension(name, kind) for name in names}


# Only these are ever named in a command: an import's name may be a stranger's package.
EXTENSIONS = {
    **_all("paired", "torchvision", "torchaudio", "xformers", "vllm", "triton"),
    **_all("same_series", "tensorflow-text", "tf-keras"),
    **_all("compiled", "flash-attn", "mamba-ssm", "causal-conv1d", "horovod", "deepspeed", "mmcv"),
    **_all("compiled", "torch-scatter", "torch-sparse", "torch-cluster", "gsplat"),
    **_all("python", "flax", "optax", "chex", "numpyro", "blackjax", "equinox", "diffrax", "brax"),
    **_all("python", "distrax", "jaxopt", "tensorflow-probability", "tensorflow-datasets", "keras"),
    **_all("python", "transformers", "diffusers", "accelerate", "peft", "trl", "timm"),
    **_all("python", "tensorboard", "tensorboardX", "tensorflow-hub", "tensorflow-metadata"),
    **_all("python", "numba", "onnx", "sentencepiece", "wandb"),
    "haiku": Extension("dm-haiku", "python"),
    "orbax": Extension("orbax-checkpoint", "python"),
    "flash_attn_2_cuda": Extension("flash-attn", "compiled"),
    "selective_scan_cuda": Extension("mamba-ssm", "compiled"),
    "causal_conv1d_cuda": Extension("causal-conv1d", "compiled"),
}
FRAMEWORK_PACKAGES = ("jax", "jaxlib", "tensorflow", "tensorflow-cpu", "tensorflow-gpu", "torch")
# A framework fails to import, or fails early, if one of these is missing or too old.
CORE_DEPENDENCIES = ("jaxlib", "keras", "ml-dtypes", "numpy", "protobuf", "scipy")
# NVIDIA's wheels and JAX's plugins.
GPU_PACKAGE = re.compile(r"nvidia-(cu[a-z-]+|nccl|nv[a-z]+)(-cu\d+)?|jax-cuda\d+-(plugin|pjrt)")


def extension_of(package: str | None) -> Extension | None:
    """By its normalised name on the package index."""
    return next((each for each in EXTENSIONS.values() if each.package.lower() == package), None)


def is_known_package(package: str | None) -> bool:
    is_listed = package in (*FRAMEWORK_PACKAGES, *CORE_DEPENDENCIES)
    return is_listed or bool(extension_of(package) or GPU_PACKAGE.fullmatch(package or ""))
