"""Events about CUDA, its libraries, the driver and the devices."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from pydantic import model_validator

from logdoctor.events.base import Event, InfoEvent
from logdoctor.events.values import Bytes, Library, LibraryStatus, cuda_status


class CudaError(Event):
    """A failed CUDA call. `status` is the error's name in the driver API, without `CUDA_ERROR_`."""

    field_aliases: ClassVar[Mapping[str, str]] = {"number": "status"}
    form: Literal["init", "count", "context", "kernel", "graph", "runtime", "nccl", "other"]
    status: str
    total: Bytes | None = None

    @model_validator(mode="before")
    @classmethod
    def _normalize_status(cls, fields: dict[str, Any]) -> dict[str, Any]:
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
    library: Library = "cuBLAS"  # the only library whose status texts omit its name
    status: LibraryStatus


class CudnnRecord(InfoEvent):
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
    """`found` and `needed` are CUDA versions. `release` is the driver version that is needed."""

    found: str | None = None
    needed: str | None = None
    release: str | None = None


class DriverHint(InfoEvent):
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
    action: str | None = None  # the recovery action that the driver asks for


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
    """JAX found no backend. Only the quoted source line identifies its bare `AssertionError`."""

    is_read_in_source = True
