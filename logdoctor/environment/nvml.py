"""Read GPU state through NVML, with a timeout and without creating a CUDA context."""

from __future__ import annotations

import contextlib
import ctypes
import struct
import threading
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from logdoctor.data.gpus import shares_host_memory
from logdoctor.data.versions import decode_cuda
from logdoctor.environment.model import Gpu, Machine, Process
from logdoctor.phrases import numbered

READ_TIMEOUT_S = 1.5
# Without persistence mode, the driver restarts for its first client, which takes seconds per GPU.
DRIVER_START_TIMEOUT_S = 25.0  # three seconds for each of eight GPUs
UTILIZATION_WINDOW_S = 2.0  # longer than NVML's longest sample period
COMPUTE_MODES = {0: "shared", 2: "prohibited", 3: "exclusive"}
ERROR_NO_PERMISSION, ERROR_GPU_IS_LOST = 4, 15
DRIVER_FAULTS = {9: "missing", 12: "missing", 18: "mismatch"}  # by NVML's error code
TIMEOUT_NOTE = "NVML did not answer in time, so some GPU state is unknown."

PROCESS_KINDS = ("Compute", "Graphics", "MPSCompute")
API_VERSIONS = ("_v3", "_v2")
RECORD_SIZES = (24, 32)  # in most drivers, and in the early 535 ones
PID_AND_BYTES = struct.Struct("IQ")  # the start of a record of either size
VALUE_NOT_AVAILABLE = 2**64 - 1
VALID_PIDS = range(1, 2**22)  # Linux's PID_MAX_LIMIT
SUCCESS, ERROR_INSUFFICIENT_SIZE = 0, 7
INITIAL_CAPACITY = 64  # far more processes than usually share a GPU, so one call is enough


@dataclass(frozen=True)
class Activity:
    """A GPU's utilization in percent, over its last sample period of 1/6 s to 1 s."""

    kernels: int
    memory: int
    # On a shared GPU: the PID and the same two figures for each recently active process.
    by_pid: tuple[tuple[int, int, int], ...] = ()


@dataclass(frozen=True)
class Reading:
    """The result of one poll."""

    machine: Machine
    activity: dict[int, Activity]  # for the GPUs just polled, by position in `machine.gpus`
    is_complete: bool = True  # False if NVML has not answered yet, so the data is old or partial


@dataclass(frozen=True)
class Device:
    handle: object  # None if the device cannot be queried
    identity: Gpu  # the fields that do not change


class Nvml:
    """Queries NVML in a background thread.

    A call that hangs cannot be cancelled, so no new query starts until it has returned.
    """

    def __init__(self) -> None:
        self._binding: Any = None
        self._worker: threading.Thread | None = None
        self._machine = Machine()
        self._activity: dict[int, Activity] = {}
        self._devices: list[Device] = []
        self._cards: dict[int, Gpu] = {}  # each card's fixed fields, by index
        self._driver_ready_at = 0.0  # infinite during a call that may have to start the driver

    def read(self, timeout: float = READ_TIMEOUT_S) -> Machine:
        """Read all GPUs once. Unlike `poll`, wait for a driver that is still starting."""
        deadline = time.monotonic() + DRIVER_START_TIMEOUT_S
        worker = self._start_query(None)
        worker.join(timeout)
        while worker.is_alive() and time.monotonic() < min(
            deadline, self._driver_ready_at + timeout
        ):
            worker.join(timeout)
        return self._reading(worker).machine

    def poll(self, only: Collection[int] | None = None) -> Reading:
        """Read all GPUs, or update `only` those at these positions in the last reading."""
        worker = self._start_query(only)
        worker.join(READ_TIMEOUT_S)
        return self._reading(worker)

    def _start_query(self, only: Collection[int] | None) -> threading.Thread:
        if self._worker is None or not self._worker.is_alive():
            self._activity = {}
            self._worker = threading.Thread(target=self._update, args=(only,), daemon=True)
            self._worker.start()
        return self._worker

    def _reading(self, worker: threading.Thread) -> Reading:
        if worker.is_alive():
            return Reading(self._machine.model_copy(update={"notes": (TIMEOUT_NOTE,)}), {}, False)
        return Reading(self._machine, self._activity)

    @contextlib.contextmanager
    def _starting_driver(self) -> Iterator[None]:
        self._driver_ready_at = float("inf")
        try:
            yield
        finally:
            self._driver_ready_at = time.monotonic()

    def _update(self, only: Collection[int] | None) -> None:
        if only is None or not self._devices:
            self._read_all()
            return
        gpus = enumerate(self._machine.gpus)
        updated = tuple(self._measure(n) if n in only else gpu for n, gpu in gpus)
        self._machine = self._machine.model_copy(update={"gpus": updated})

    def _read_all(self) -> None:
        self._machine, self._devices = Machine(), []
        try:
            if self._binding is None:
                with self._starting_driver():
                    import pynvml  # slow to import, and most commands never read a GPU

                    pynvml.nvmlInit()
                self._binding = pynvml
            count = self._binding.nvmlDeviceGetCount()
        except Exception as error:  # the binding raises more than NVMLError
            self._machine = Machine.model_validate(
                {
                    "driver_fault": DRIVER_FAULTS.get(getattr(error, "value", 0), "other"),
                    "notes": [f"GPU state is unknown: NVML could not start ({error})."],
                }
            )
            return
        cuda = self._query("nvmlSystemGetCudaDriverVersion")
        self._machine = Machine(
            origin="live",
            taken_at=time.time(),
            driver=self._query("nvmlSystemGetDriverVersion"),
            cuda=decode_cuda(str(cuda)) if cuda else None,
        )
        for index in range(count):  # published one by one, in case a later GPU hangs
            for device in self._devices_at(index):
                self._devices.append(device)
                gpus = (*self._machine.gpus, self._measure(len(self._devices) - 1))
                self._machine = self._machine.model_copy(update={"gpus": gpus})
        notes = _notes_on_missing_data(self._machine.gpus, count)
        self._machine = self._machine.model_copy(update={"notes": tuple(notes)})

    def _query(self, function: str, *arguments: object, **options: object) -> Any:
        """Call an NVML function. Return None if this driver or device does not support it."""
        call: Callable[..., Any] | None = getattr(self._binding, function, None)
        try:
            answer = call(*arguments, **options) if call else None
        except Exception:
            return None
        return answer.decode(errors="replace") if isinstance(answer, bytes) else answer

    def _devices_at(self, index: int) -> list[Device]:
        """Return the card at this index, or its instances if it is in MIG mode."""
        try:
            with self._starting_driver():
                handle = self._binding.nvmlDeviceGetHandleByIndex(index)
        except Exception as error:
            code = getattr(error, "value", None)
            if code == ERROR_NO_PERMISSION:  # then CUDA does not count it either
                return []
            return [Device(None, Gpu(index=index, is_lost=code == ERROR_GPU_IS_LOST))]
        if index not in self._cards:
            self._cards[index] = self._identity(handle, index)
        card = self._cards[index]
        if not (self._query("nvmlDeviceGetMigMode", handle) or [0])[0]:
            return [Device(handle, card)]
        card = card.model_copy(update={"is_mig_instance": True})
        slots = range(self._query("nvmlDeviceGetMaxMigDeviceCount", handle) or 0)
        instances = (self._query("nvmlDeviceGetMigDeviceHandleByIndex", handle, n) for n in slots)
        devices = [self._mig_instance(instance, card) for instance in instances if instance]
        # The card's own figures are totals, which do not show what a job can use.
        return devices or [Device(None, card)]

    def _mig_instance(self, handle: object, card: Gpu) -> Device:
        """Describe a MIG instance, which has its card's bus, capability and modes."""
        ids = [self._query(f"nvmlDeviceGet{kind}InstanceId", handle) for kind in ("Gpu", "Compute")]
        path = "MIG-{}/{}/{}".format(card.uuid, *ids) if card.uuid and None not in ids else None
        own = {
            "name": self._query("nvmlDeviceGetName", handle),
            "uuid": self._query("nvmlDeviceGetUUID", handle) or path,
            "mig_path": path,
        }
        return Device(handle, card.model_copy(update=own))

    def _identity(self, handle: object, index: int) -> Gpu:
        capability = self._query("nvmlDeviceGetCudaComputeCapability", handle)
        return Gpu.model_validate(
            {
                "index": index,
                "name": self._query("nvmlDeviceGetName", handle),
                "uuid": self._query("nvmlDeviceGetUUID", handle),
                "bus_id": getattr(self._query("nvmlDeviceGetPciInfo", handle), "busId", None),
                "capability": "{}.{}".format(*capability) if capability else None,
                "compute_mode": COMPUTE_MODES.get(self._query("nvmlDeviceGetComputeMode", handle)),
                "uncorrected_errors": self._query("nvmlDeviceGetTotalEccErrors", handle, 1, 0),
            }
        )

    def _measure(self, position: int) -> Gpu:
        """Read a device's memory and processes, and record its activity."""
        handle, identity = self._devices[position].handle, self._devices[position].identity
        if handle is None:
            return identity
        memory = self._query(
            "nvmlDeviceGetMemoryInfo", handle, version=self._binding.nvmlMemory_v2
        ) or self._query("nvmlDeviceGetMemoryInfo", handle)
        held = memory_by_pid(self._binding.nvmlLib, handle)
        if rates := self._query("nvmlDeviceGetUtilizationRates", handle):
            by_pid = self._activity_by_pid(handle) if rates.gpu and len(held) > 1 else ()
            self._activity[position] = Activity(rates.gpu, rates.memory, by_pid)
        return identity.model_copy(
            update={
                "total": getattr(memory, "total", None) or None,
                "reserved": getattr(memory, "reserved", None),
                "used": getattr(memory, "used", None),
                "processes": tuple(self._process(pid, used) for pid, used in held.items()),
            }
        )

    def _activity_by_pid(self, handle: object) -> tuple[tuple[int, int, int], ...]:
        since = int((time.time() - UTILIZATION_WINDOW_S) * 1e6)
        samples = self._query("nvmlDeviceGetProcessUtilization", handle, since) or ()
        return tuple((s.pid, s.smUtil, s.memUtil) for s in samples if s.pid and s.smUtil)

    def _process(self, pid: int, used: int | None) -> Process:
        path = self._query("nvmlSystemGetProcessName", pid)
        # A process that sets its own title has its arguments here too, and they may be secret.
        program = path if not path or path.endswith(".exe") else path.partition(" ")[0]
        return Process(pid=pid, name=PurePath(program).name if program else None, used=used)


def _notes_on_missing_data(gpus: Collection[Gpu], count: int) -> Iterator[str]:
    if forbidden := set(range(count)) - {gpu.index for gpu in gpus}:
        rest = " CUDA numbers the rest from 0." if gpus else ""
        yield f"There is no permission to use {numbered('GPU', forbidden)}.{rest}"
    for gpu in gpus:
        if gpu.is_lost:
            yield f"NVML has lost GPU {gpu.index}."
        elif gpu.is_mig_instance and (gpu.uuid or "").startswith("GPU-"):
            yield f"GPU {gpu.index} is in MIG mode, and has no instance that can be seen from here."
        elif gpu.total is None:
            why = ", which uses the host's" if shares_host_memory(gpu.name) else ""
            yield f"NVML does not report the memory of GPU {gpu.index}{why}."


# The early 535 drivers added a field to `nvmlProcessInfo_t` without renaming the functions that
# return it. pynvml then reads every process but the first from the wrong offset, giving PIDs such
# as 0 and 4294967295, and may overrun its buffer. So the code below calls the C functions itself,
# and infers the record size from the data.


def memory_by_pid(library: ctypes.CDLL, handle: object) -> dict[int, int | None]:
    """Return the bytes that each process uses on a device, or None where NVML does not say."""
    memory: dict[int, int | None] = {}
    for kind in PROCESS_KINDS:
        for pid, used in _running_processes(library, kind, handle):
            memory.setdefault(pid, None if used == VALUE_NOT_AVAILABLE else used)
    return memory


def _running_processes(library: ctypes.CDLL, kind: str, handle: object) -> list[tuple[int, int]]:
    for version in API_VERSIONS:
        function = getattr(library, f"nvmlDeviceGet{kind}RunningProcesses{version}", None)
        if function is None:  # the driver is older than this version
            continue
        capacity = INITIAL_CAPACITY
        for _ in range(2):
            count = ctypes.c_uint(capacity)
            records = ctypes.create_string_buffer(capacity * max(RECORD_SIZES))
            status = function(handle, ctypes.byref(count), records)
            if status == SUCCESS:
                return _decode(records.raw, min(count.value, capacity))
            if status != ERROR_INSUFFICIENT_SIZE:
                break
            capacity += count.value  # leave room to spare, since more processes may start
    return []


def _decode(records: bytes, count: int) -> list[tuple[int, int]]:
    """Decode with the first record size that gives only valid PIDs."""
    decodings = [
        [PID_AND_BYTES.unpack_from(records, n * size) for n in range(count)]
        for size in RECORD_SIZES
    ]
    for processes in decodings:
        if all(pid in VALID_PIDS for pid, _ in processes):
            return processes
    return [(pid, used) for pid, used in decodings[0] if pid in VALID_PIDS]
