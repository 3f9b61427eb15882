"""Which releases of a package have a name that other code expects of it.

Which releases of a framework can be installed with NVIDIA's libraries, from `wheels.tsv`.

Which framework releases rule out a version bound on one of their dependencies.

Packages that depend closely on a framework's release, by the name that they are imported by.
"""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Literal, NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from logdoctor.data.versions import at_least, major_of, release, series_of


class Wheel(NamedTuple):
    framework: str
    release: str
    pythons: str  # `3.9-3.12`
    cuda: str
    cudnn: str

    @property
    def cuda_major(self) -> int | None:
        return major_of(self.cuda)


@functools.cache
def _table() -> list[Wheel]:
    rows = Path(__file__).with_name("wheels.tsv").read_text(encoding="utf-8").splitlines()
    return [Wheel(*row.split("\t")) for row in rows if not row.startswith("#")]


def wheels_of(framework: str, wanted: Version | None = None) -> list[Wheel]:
    """Of one release or of all, by CUDA major and then oldest first."""
    own = (each for each in _table() if each.framework == framework)
    return [each for each in own if wanted is None or release(each.release) == wanted]


def _pythons(framework: str, wanted: str) -> list[str]:
    """The oldest and the newest, by the nearest release that the table has."""
    own = sorted(wheels_of(framework), key=lambda each: Version(each.release))
    nearest = next((each for each in own if at_least(each.release, wanted)), own[-1])
    return nearest.pythons.split("-")


def has_python(framework: str, wanted: str, python: str | None) -> bool:
    """True if the Python is unknown."""
    oldest, newest = _pythons(framework, wanted)
    return python is None or (at_least(python, oldest) and at_least(newest, series_of(python)))


def newest_python(framework: str, wanted: str) -> str:
    return _pythons(framework, wanted)[-1]


class Span(NamedTuple):
    package: str
    since: str | None = None
    gone: str | None = None  # the first release without it


# The ones that public reports keep meeting. JAX's are generated, in `jax_names.tsv`.
SPANS = {
    "google.protobuf.internal.builder": Span("protobuf", since="3.20"),
    "google.protobuf.runtime_version": Span("protobuf", since="5.27"),
    "huggingface_hub.cached_download": Span("huggingface-hub", gone="0.26"),
    "ml_dtypes.float8_e4m3b11": Span("ml-dtypes", gone="0.3"),
    "ml_dtypes.float4_e2m1fn": Span("ml-dtypes", since="0.5"),
    "ml_dtypes.float8_e3m4": Span("ml-dtypes", since="0.5"),
    "numpy.dtypes": Span("numpy", since="1.25"),
    "scipy.linalg.tril": Span("scipy", gone="1.13"),
    "scipy.linalg.triu": Span("scipy", gone="1.13"),
    "torch._six": Span("torch", gone="2.0"),
    "torch.compiler": Span("torch", since="2.1"),
    "torch.float8_e4m3fn": Span("torch", since="2.1"),
    "torch.library.custom_op": Span("torch", since="2.4"),
    "torch.library.register_fake": Span("torch", since="2.4"),
    "torch.uint64": Span("torch", since="2.3"),
    "torch.xpu": Span("torch", since="2.3"),
    "torchvision.transforms.functional_tensor": Span("torchvision", gone="0.17"),
    **{f"numpy.{n}": Span("numpy", gone="1.24") for n in ("bool", "float", "int", "object", "str")},
    **{
        f"numpy.{name}": Span("numpy", gone="2")
        for name in ("Inf", "NaN", "bool8", "complex_", "float_", "product", "string_", "unicode_")
    },
}
# The names that tell of code for TensorFlow 1.
TENSORFLOW_1 = (
    "ConfigProto",
    "GPUOptions",
    "GraphDef",
    "InteractiveSession",
    "Session",
    "app",
    "contrib",
    "get_default_graph",
    "get_variable",
    "gfile",
    "logging",
    "placeholder",
    "reset_default_graph",
    "set_random_seed",
    "variable_scope",
)


@functools.cache
def _jax_spans() -> dict[str, Span]:
    text = Path(__file__).with_name("jax_names.tsv").read_text(encoding="utf-8")
    rows = (row.split("\t") for row in text.splitlines() if not row.startswith("#"))
    return {
        f"{module}.{name}": Span("jax", since or None, gone or None)
        for module, since, gone, names in rows
        for name in names.split()
    }


def span_of(name: str) -> Span | None:
    """None for a name that every release has, or none."""
    return _jax_spans().get(name) if name.startswith("jax.") else SPANS.get(name)


def is_of_tensorflow_1(name: str) -> bool:
    return name.startswith("tensorflow.") and name.rpartition(".")[2] in TENSORFLOW_1


# From the wheels' metadata, except that old releases cannot load NumPy 2 and do not declare it.
RULED_OUT_BY = {
    "ml-dtypes<0.3": {"jax": ">=0.6.2", "tensorflow": ">=2.15.1"},
    "ml-dtypes>=0.5": {"tensorflow": ">=2.14,<2.18.1"},
    "numpy<1.20": {"jax": ">=0.4", "tensorflow": ">=2.8"},
    "numpy<1.24": {"jax": ">=0.4.31", "tensorflow": ">=2.18"},
    "numpy<2": {"jax": ">=0.7.2"},
    "numpy>=1.25": {"tensorflow": ">=2.12,<2.14"},
    "numpy>=2": {"jax": "<0.4.26", "tensorflow": "<2.18", "pytorch": "<2.3"},
    "protobuf<3.21": {"tensorflow": ">=2.20"},
    "protobuf<6": {"tensorflow": ">=2.21"},
    "protobuf>=3.20": {"tensorflow": ">=2.9.1,<2.12"},
    "protobuf>=5.27": {"tensorflow": ">=2.9.1,<2.18"},
    "scipy<1.13": {"jax": ">=0.7.2"},
}


def rules_out(framework: str, release: Version | None, bound: str) -> bool:
    """False if the release is unknown."""
    releases = RULED_OUT_BY.get(bound, {}).get(framework)
    return releases is not None and release is not None and release in SpecifierSet(releases)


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
