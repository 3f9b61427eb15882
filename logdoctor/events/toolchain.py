"""Compilers, libraries and the versions of both."""

from __future__ import annotations

from typing import Literal

from logdoctor.events.base import Context, Event
from logdoctor.events.values import Dotted, Library


class DriverOlderThanCompiler(Event):
    driver: str
    compiler: str


class LinkFailed(Event):
    pass


class PtxasUnfit(Event):
    """In the `ptx` form, `needed` and `found` are PTX versions and not CUDA's."""

    form: Literal["ptx", "gpu", "nvcc", "refused", "miscompiles", "linker"]
    needed: str | None = None
    found: str | None = None
    capability: str | None = None
    target: str | None = None


class PtxasMissing(Event):
    form: Literal["fatal", "probe"]


class PtxasFailed(Event):
    pass


class LibdeviceMissing(Event):
    form: Literal["fatal", "warning", "aftermath"]


class CudnnVersionDiffers(Event):
    found: Dotted | None = None
    needed: Dotted | None = None


class LibraryVersionDiffers(Event):
    library: Library | None = None
    found: str | None = None
    needed: str | None = None


class LibraryMissing(Event):
    """After a `probed` library fails to load, TensorFlow goes on without the GPU."""

    form: Literal["probed", "required", "jax"]
    file: str | None = None


class SymbolMissing(Event):
    symbol: str | None = None
    file: str | None = None


class ArchitectureUnsupported(Event):
    form: Literal["fatal", "slow"]
    target: str | None = None
    capability: str | None = None


class JaxVersionsDiffer(Event):
    form: Literal["jaxlib", "plugin"]
    jax: str | None = None
    jaxlib: str | None = None
    plugin: str | None = None


class SlowCompile(Event):
    form: Literal["folding", "module", "constants"]


class RuntimeLoaded(Context):
    """`version` is CUDA's, as the library's file name gives it."""

    version: str
