"""The one gateway to NVML: read-only, with a time-out, and without a CUDA context."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from logdoctor.knowledge.versions import decode_cuda
from logdoctor.machine.model import Gpu, Machine, Process

TIMEOUT = 1.5
COMPUTE_MODES = {0: "shared", 2: "prohibited", 3: "exclusive"}
GPU_IS_LOST = 15
DRIVER_FAULTS = {9: "missing", 12: "missing", 18: "mismatch"}
PROCESS_LISTS = ("Compute", "Graphics", "MPSCompute")


class Nvml:
    """A call that hangs cannot be cancelled, so no other starts until it has returned."""

    def __init__(self) -> None:
        self._binding: Any = None
        self._worker: threading.Thread | None = None
        self._result = Machine()
        self._identities: dict[tuple[int, int | None], dict[str, Any]] = {}

    def read(self, timeout: float = TIMEOUT) -> Machine:
        if self._worker is None or not self._worker.is_alive():
            self._result = Machine()
            self._worker = threading.Thread(target=self._read, daemon=True)
            self._worker.start()
        self._worker.join(timeout)
        if not self._worker.is_alive():
            return self._result
        note = "NVML did not answer in time, so some GPU state is unknown."
        return self._result.model_copy(update={"notes": (note,)})

    def _read(self) -> None:
        try:
            if self._binding is None:
                import pynvml

                pynvml.nvmlInit()
                self._binding = pynvml
            count = self._binding.nvmlDeviceGetCount()
        except Exception as error:  # the binding raises more than NVMLError
            self._result = Machine.model_validate(
                {
                    "driver_fault": DRIVER_FAULTS.get(getattr(error, "value", 0), "other"),
                    "notes": [f"GPU state is unknown: NVML could not start ({error})."],
                }
            )
            return
        cuda = self._ask("nvmlSystemGetCudaDriverVersion")
        self._result = Machine(
            origin="live",
            taken_at=time.time(),
            driver=self._ask("nvmlSystemGetDriverVersion"),
            cuda=decode_cuda(str(cuda)) if cuda else None,
        )
        for index in range(count):  # published one by one, in case a later GPU hangs
            gpus = self._gpus_at(index)
            notes = [_blind_spot(gpu) for gpu in gpus if gpu.total is None]
            self._result = self._result.model_copy(
                update={"gpus": (*self._result.gpus, *gpus), "notes": (*self._result.notes, *notes)}
            )

    def _ask(self, function: str, *arguments: object, **options: object) -> Any:
        """None for whatever this driver or device cannot tell."""
        call: Callable[..., Any] | None = getattr(self._binding, function, None)
        try:
            answer = call(*arguments, **options) if call else None
        except Exception:
            return None
        return answer.decode(errors="replace") if isinstance(answer, bytes) else answer

    def _gpus_at(self, index: int) -> list[Gpu]:
        try:
            handle = self._binding.nvmlDeviceGetHandleByIndex(index)
        except Exception as error:
            return [Gpu(index=index, is_lost=getattr(error, "value", None) == GPU_IS_LOST)]
        if not (self._ask("nvmlDeviceGetMigMode", handle) or [0])[0]:
            return [self._describe(handle, index, None)]
        slots = range(self._ask("nvmlDeviceGetMaxMigDeviceCount", handle) or 0)
        instances = {n: self._ask("nvmlDeviceGetMigDeviceHandleByIndex", handle, n) for n in slots}
        return [self._describe(each, index, slot) for slot, each in instances.items() if each]

    def _describe(self, handle: object, index: int, slot: int | None) -> Gpu:
        if (index, slot) not in self._identities:
            self._identities[index, slot] = self._identity(handle)
        memory = self._ask(
            "nvmlDeviceGetMemoryInfo", handle, version=self._binding.nvmlMemory_v2
        ) or self._ask("nvmlDeviceGetMemoryInfo", handle)
        return Gpu.model_validate(
            {
                **self._identities[index, slot],
                "index": index,
                "is_mig_instance": slot is not None,
                "total": getattr(memory, "total", None) or None,
                "reserved": getattr(memory, "reserved", None),
                "used": getattr(memory, "used", None),
                "processes": self._processes(handle),
            }
        )

    def _identity(self, handle: object) -> dict[str, Any]:
        capability = self._ask("nvmlDeviceGetCudaComputeCapability", handle)
        return {
            "name": self._ask("nvmlDeviceGetName", handle),
            "uuid": self._ask("nvmlDeviceGetUUID", handle),
            "bus_id": getattr(self._ask("nvmlDeviceGetPciInfo", handle), "busId", None),
            "capability": "{}.{}".format(*capability) if capability else None,
            "compute_mode": COMPUTE_MODES.get(self._ask("nvmlDeviceGetComputeMode", handle)),
            "uncorrected_errors": self._ask("nvmlDeviceGetTotalEccErrors", handle, 1, 0),
        }

    def _processes(self, handle: object) -> list[Process]:
        found: dict[int, Process] = {}
        for kind in PROCESS_LISTS:
            function = f"nvmlDeviceGet{kind}RunningProcesses"
            entries = self._ask(function, handle)
            for entry in self._ask(f"{function}_v2", handle) or () if entries is None else entries:
                path = self._ask("nvmlSystemGetProcessName", entry.pid)
                name = PurePath(path.split(" -")[0]).name if path else None
                found.setdefault(
                    entry.pid, Process(pid=entry.pid, name=name, used=entry.usedGpuMemory)
                )
        return list(found.values())


def _blind_spot(gpu: Gpu) -> str:
    return f"NVML {'has lost' if gpu.is_lost else 'does not report the memory of'} GPU {gpu.index}."
