"""The one gateway to NVML: read-only, with a time-out, and without a CUDA context.

NVML's lists of processes, whose records are not of one width in all drivers.

The early 535 drivers added a field without renaming the functions. The binding then reads every
process but the first from the wrong place, as PIDs such as 0 and 4294967295, and may overrun its
own buffer. So the lists are fetched here, and the width is told from what they hold.
"""

from __future__ import annotations

import contextlib
import ctypes
import struct
import threading
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from logdoctor.data.gpus import shares_host_memory
from logdoctor.data.versions import decode_cuda
from logdoctor.environment.model import Gpu, Machine, Process
from logdoctor.phrases import numbered

KINDS = ("Compute", "Graphics", "MPSCompute")
VERSIONS = ("_v3", "_v2")
WIDTHS = (24, 32)  # of nvmlProcessInfo_t: as a rule, and in those drivers
RECORD_START = struct.Struct("IQ")  # the PID and its bytes, at either width
NOT_AVAILABLE = 2**64 - 1
PIDS = range(1, 2**22)  # Linux's PID_MAX_LIMIT
INSUFFICIENT_SIZE = 7
USUAL_ROOM = 64  # far more than share a GPU as a rule, so that one call does


def memory_by_pid(binding: Any, handle: object) -> dict[int, int | None]:
    found: dict[int, int | None] = {}
    for kind in KINDS:
        for pid, used in _list(binding, kind, handle):
            found.setdefault(pid, None if used == NOT_AVAILABLE else used)
    return found


def _list(binding: Any, kind: str, handle: object) -> list[tuple[int, int]]:
    for version in VERSIONS:
        name = f"nvmlDeviceGet{kind}RunningProcesses{version}"
        try:
            function = binding._nvmlGetFunctionPointer(name)
        except Exception:  # a driver from before this version
            continue
        room = USUAL_ROOM
        for _ in range(2):
            count, records = ctypes.c_uint(room), ctypes.create_string_buffer(room * max(WIDTHS))
            status = function(handle, ctypes.byref(count), records)
            if status == 0:
                return _decode(records.raw, min(count.value, room))
            if status != INSUFFICIENT_SIZE:
                break
            room += count.value  # with some to spare, since more may start
    return []


def _decode(records: bytes, count: int) -> list[tuple[int, int]]:
    readings = [
        [RECORD_START.unpack_from(records, n * width) for n in range(count)] for width in WIDTHS
    ]
    sound = (each for each in readings if all(pid in PIDS for pid, _ in each))
    return [(pid, used) for pid, used in next(sound, readings[0]) if pid in PIDS]


TIMEOUT = 1.5
# Without persistence mode, the driver starts anew for its first user, and each GPU takes seconds.
START_TIMEOUT = 25.0  # three for each of eight
PROCESS_SAMPLES_S = 2.0  # more than the longest sample period
COMPUTE_MODES = {0: "shared", 2: "prohibited", 3: "exclusive"}
NO_PERMISSION, GPU_IS_LOST = 4, 15
DRIVER_FAULTS = {9: "missing", 12: "missing", 18: "mismatch"}
NO_ANSWER = "NVML did not answer in time, so some GPU state is unknown."


class Activity(NamedTuple):
    """Percentages of the device's last sample period, which lasts from 1/6 s to 1 s."""

    kernels: int
    memory: int
    # The same two figures for each process that has just used a GPU that several share.
    by_pid: tuple[tuple[int, int, int], ...] = ()


class Reading(NamedTuple):
    machine: Machine
    activity: dict[int, Activity]  # by position in `machine.gpus`, of those that were just asked
    is_whole: bool = True  # or else NVML has yet to answer, and this is what it gave before


class Device(NamedTuple):
    handle: object  # None if nothing can be asked of it
    identity: Gpu


class Nvml:
    """A call that hangs cannot be cancelled, so no other starts until it has returned."""

    def __init__(self) -> None:
        self._binding: Any = None
        self._worker: threading.Thread | None = None
        self._machine = Machine()
        self._activity: dict[int, Activity] = {}
        self._devices: list[Device] = []
        self._cards: dict[int, Gpu] = {}  # what is asked only once, by index
        self._awake_since = 0.0  # infinite during a call that may have to start the driver

    def read(self, timeout: float = TIMEOUT) -> Machine:
        """For a single look, which is worth waiting for a driver that is starting."""
        give_up = time.monotonic() + START_TIMEOUT
        worker = self._ask_for(None)
        worker.join(timeout)
        while worker.is_alive() and time.monotonic() < min(give_up, self._awake_since + timeout):
            worker.join(timeout)
        return self._reading(worker).machine

    def poll(self, only: Collection[int] | None = None) -> Reading:
        """`only` holds positions in the last reading. The other GPUs stay as they were in it."""
        worker = self._ask_for(only)
        worker.join(TIMEOUT)
        return self._reading(worker)

    def _ask_for(self, only: Collection[int] | None) -> threading.Thread:
        if self._worker is None or not self._worker.is_alive():
            self._activity = {}
            self._worker = threading.Thread(target=self._work, args=(only,), daemon=True)
            self._worker.start()
        return self._worker

    def _reading(self, worker: threading.Thread) -> Reading:
        if worker.is_alive():
            return Reading(self._machine.model_copy(update={"notes": (NO_ANSWER,)}), {}, False)
        return Reading(self._machine, self._activity)

    @contextlib.contextmanager
    def _waking(self) -> Iterator[None]:
        self._awake_since = float("inf")
        try:
            yield
        finally:
            self._awake_since = time.monotonic()

    def _work(self, only: Collection[int] | None) -> None:
        if only is None or not self._devices:
            self._read_all()
            return
        gpus = enumerate(self._machine.gpus)
        renewed = tuple(self._measure(n) if n in only else gpu for n, gpu in gpus)
        self._machine = self._machine.model_copy(update={"gpus": renewed})

    def _read_all(self) -> None:
        self._machine, self._devices = Machine(), []
        try:
            if self._binding is None:
                with self._waking():
                    import pynvml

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
        cuda = self._ask("nvmlSystemGetCudaDriverVersion")
        self._machine = Machine(
            origin="live",
            taken_at=time.time(),
            driver=self._ask("nvmlSystemGetDriverVersion"),
            cuda=decode_cuda(str(cuda)) if cuda else None,
        )
        for index in range(count):  # published one by one, in case a later GPU hangs
            for device in self._devices_at(index):
                self._devices.append(device)
                gpus = (*self._machine.gpus, self._measure(len(self._devices) - 1))
                self._machine = self._machine.model_copy(update={"gpus": gpus})
        notes = _blind_spots(self._machine.gpus, count)
        self._machine = self._machine.model_copy(update={"notes": tuple(notes)})

    def _ask(self, function: str, *arguments: object, **options: object) -> Any:
        """None for whatever this driver or device cannot tell."""
        call: Callable[..., Any] | None = getattr(self._binding, function, None)
        try:
            answer = call(*arguments, **options) if call else None
        except Exception:
            return None
        return answer.decode(errors="replace") if isinstance(answer, bytes) else answer

    def _devices_at(self, index: int) -> list[Device]:
        try:
            with self._waking():
                handle = self._binding.nvmlDeviceGetHandleByIndex(index)
        except Exception as error:
            code = getattr(error, "value", None)
            if code == NO_PERMISSION:  # then CUDA does not count it either
                return []
            return [Device(None, Gpu(index=index, is_lost=code == GPU_IS_LOST))]
        if index not in self._cards:
            self._cards[index] = self._identity(handle, index)
        card = self._cards[index]
        if not (self._ask("nvmlDeviceGetMigMode", handle) or [0])[0]:
            return [Device(handle, card)]
        card = card.model_copy(update={"is_mig_instance": True})
        slots = range(self._ask("nvmlDeviceGetMaxMigDeviceCount", handle) or 0)
        instances = (self._ask("nvmlDeviceGetMigDeviceHandleByIndex", handle, n) for n in slots)
        # The card's own figures are sums, which say nothing of what a job can have.
        return [self._instance(each, card) for each in instances if each] or [Device(None, card)]

    def _instance(self, handle: object, card: Gpu) -> Device:
        """Its bus, capability and modes are those of its card."""
        ids = [self._ask(f"nvmlDeviceGet{kind}InstanceId", handle) for kind in ("Gpu", "Compute")]
        path = "MIG-{}/{}/{}".format(card.uuid, *ids) if card.uuid and None not in ids else None
        own = {
            "name": self._ask("nvmlDeviceGetName", handle),
            "uuid": self._ask("nvmlDeviceGetUUID", handle) or path,
            "mig_path": path,
        }
        return Device(handle, card.model_copy(update=own))

    def _identity(self, handle: object, index: int) -> Gpu:
        capability = self._ask("nvmlDeviceGetCudaComputeCapability", handle)
        return Gpu.model_validate(
            {
                "index": index,
                "name": self._ask("nvmlDeviceGetName", handle),
                "uuid": self._ask("nvmlDeviceGetUUID", handle),
                "bus_id": getattr(self._ask("nvmlDeviceGetPciInfo", handle), "busId", None),
                "capability": "{}.{}".format(*capability) if capability else None,
                "compute_mode": COMPUTE_MODES.get(self._ask("nvmlDeviceGetComputeMode", handle)),
                "uncorrected_errors": self._ask("nvmlDeviceGetTotalEccErrors", handle, 1, 0),
            }
        )

    def _measure(self, position: int) -> Gpu:
        handle, identity = self._devices[position]
        if handle is None:
            return identity
        memory = self._ask(
            "nvmlDeviceGetMemoryInfo", handle, version=self._binding.nvmlMemory_v2
        ) or self._ask("nvmlDeviceGetMemoryInfo", handle)
        held = memory_by_pid(self._binding, handle)
        if rates := self._ask("nvmlDeviceGetUtilizationRates", handle):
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
        since = int((time.time() - PROCESS_SAMPLES_S) * 1e6)
        samples = self._ask("nvmlDeviceGetProcessUtilization", handle, since) or ()
        return tuple((s.pid, s.smUtil, s.memUtil) for s in samples if s.pid and s.smUtil)

    def _process(self, pid: int, used: int | None) -> Process:
        path = self._ask("nvmlSystemGetProcessName", pid)
        # A process that sets its own title has its arguments here too, and they may be secret.
        program = path if not path or path.endswith(".exe") else path.partition(" ")[0]
        return Process(pid=pid, name=PurePath(program).name if program else None, used=used)


def _blind_spots(gpus: Collection[Gpu], count: int) -> Iterator[str]:
    if barred := set(range(count)) - {gpu.index for gpu in gpus}:
        rest = " CUDA numbers the rest from 0." if gpus else ""
        yield f"There is no permission to use {numbered('GPU', barred)}.{rest}"
    for gpu in gpus:
        if gpu.is_lost:
            yield f"NVML has lost GPU {gpu.index}."
        elif gpu.is_mig_instance and (gpu.uuid or "").startswith("GPU-"):
            yield f"GPU {gpu.index} is in MIG mode, and has no instance that can be seen from here."
        elif gpu.total is None:
            why = ", which uses the host's" if shares_host_memory(gpu.name) else ""
            yield f"NVML does not report the memory of GPU {gpu.index}{why}."
