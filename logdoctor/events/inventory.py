"""Events for the machine state that people paste with a log: nvidia-smi, packages and variables."""

from typing import Literal

from logdoctor.events.base import InfoEvent
from logdoctor.events.values import Bytes, Label


class SmiHeader(InfoEvent):
    """The driver's version, and the newest CUDA that it supports."""

    form: Literal["table", "listing", "report"] = "table"
    driver: str
    cuda: str | None = None


class SmiGpu(InfoEvent):
    """One GPU in nvidia-smi's table."""

    identity = ("index",)
    index: int
    name: str
    used: Bytes | None = None
    total: Bytes | None = None
    compute_mode: str | None = None
    mig: str | None = None  # set if MIG is on


class SmiSlice(InfoEvent):
    """One MIG instance in nvidia-smi's table."""

    identity = ("index", "instance")
    index: int
    instance: int
    used: Bytes
    total: Bytes


class SmiDetail(InfoEvent):
    """A few lines of `nvidia-smi -q`. With a `pid`, they are about a process."""

    identity = ("pid", "name", "compute_mode")
    name: str | None = None
    total: Bytes | None = None
    reserved: Bytes | None = None
    used: Bytes | None = None
    compute_mode: str | None = None
    mig: str | None = None
    pid: int | None = None
    index: int | None = None
    model: str | None = None


class SmiCsv(InfoEvent):
    """The output of `nvidia-smi --format=csv`."""

    heading: str
    rows: tuple[str, ...]


class SmiProcess(InfoEvent):
    """One process in nvidia-smi's table."""

    identity = ("index", "pid")
    index: int
    pid: int
    name: str
    instance: int | None = None
    mebibytes: int | None = None


class PackageVersion(InfoEvent):
    """The version of a framework, of NumPy or of a GPU library."""

    identity = ("name",)
    name: Label
    version: str
    build: str | None = None  # the start of a conda build's name, such as `cuda126`


class PackageListLine(InfoEvent):
    """A line that may be part of a list of packages, which is then read as a `PackageList`."""

    may_overlap = True
    is_per_process = False


class PackageList(InfoEvent):
    """The packages in one list. Its line is the list's last."""

    is_per_process = False
    identity = ("captured",)
    # Canonical names with their versions. Reports leave out a field of this name.
    captured: tuple[tuple[str, str], ...]


class Assignment(InfoEvent):
    """A line that sets environment variables. The values still have their quotes."""

    identity = ("names",)
    form: Literal["shell", "python", "mention"]
    names: tuple[str, ...]
    values: tuple[str, ...]
