"""CUDA, its libraries, the driver and the devices."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from pydantic import model_validator

from logdoctor.events.base import Context, Event
from logdoctor.events.values import Bytes, Library, LibraryStatus, cuda_status


class CudaError(Event):
    """`status` is the driver's name without `CUDA_ERROR_`, however the log spelled it."""

    other_inputs: ClassVar[Mapping[str, str]] = {"number": "status"}
    form: Literal["init", "count", "context", "kernel", "graph", "runtime", "nccl", "other"]
    status: str
    total: Bytes | None = None

    @model_validator(mode="before")
    @classmethod
    def _name_the_status(cls, fields: dict[str, Any]) -> dict[str, Any]:
        number = fields.pop("number", "")
        return {**fields, "status": cuda_status(fields.get("status", ""), number)}


class KernelAssertion(Event):
    condition: str


class GraphFailed(Event):
    form: Literal["memory"]


class HandleFailed(Event):
    library: Library
    status: LibraryStatus = None


class LibraryError(Event):
    library: Library = "cuBLAS"  # the only one whose status texts do not name it
    status: LibraryStatus


class CudnnRecord(Context):
    """The header of a record in cuDNN's own log."""

    version: str
    function: str


class CudnnReason(Event):
    """One step of the traceback in a record of cuDNN's own log."""

    form: Literal["no_device", "compiler", "other"]
    status: LibraryStatus
    reason: str


class LibraryUnavailable(Event):
    form: Literal["cudnn", "convolution", "cublas", "cufft"]


class DriverVersionsDiffer(Event):
    kernel: str | None = None
    library_version: str | None = None


class DriverTooOld(Event):
    """`found` and `needed` are versions of CUDA, and `release` is the driver's that is needed."""

    found: str | None = None
    needed: str | None = None
    release: str | None = None


class DriverHint(Context):
    version: str


class NoGpu(Event):
    form: Literal["visible", "driver", "container", "usable"]


class InvalidDevice(Event):
    pass


class ForkedAfterInit(Event):
    form: Literal["warning"]


class Xid(Event):
    bus: str
    code: int
    action: str | None = None  # that the GPU now needs


class HardwareFailed(Event):
    pass


class BackendFailed(Event):
    form: Literal["plugin", "start"]
    backend: str | None = None


class CpuFallback(Event):
    form: Literal["beside_gpu", "none_found", "libraries"]


class GpuBuildMissing(Event):
    form: Literal["cuda", "onnxruntime"]


class BackendUnknown(Event):
    pass


class NoBackend(Event):
    """JAX's bare `AssertionError`, which only the quoted source tells from any other."""

    is_read_in_source = True
