"""List the processes on a GPU, working around a layout bug in NVML.

The early 535 drivers added a field to `nvmlProcessInfo_t` without renaming the functions that
return it. pynvml then reads every process but the first from the wrong offset, giving PIDs such as
0 and 4294967295, and may overrun its buffer. So this module calls the C functions itself, and
infers the record size from the data.
"""

from __future__ import annotations

import ctypes
import struct

PROCESS_KINDS = ("Compute", "Graphics", "MPSCompute")
API_VERSIONS = ("_v3", "_v2")
RECORD_SIZES = (24, 32)  # in most drivers, and in the early 535 ones
PID_AND_BYTES = struct.Struct("IQ")  # the start of a record of either size
VALUE_NOT_AVAILABLE = 2**64 - 1
VALID_PIDS = range(1, 2**22)  # Linux's PID_MAX_LIMIT
SUCCESS, ERROR_INSUFFICIENT_SIZE = 0, 7
INITIAL_CAPACITY = 64  # far more processes than usually share a GPU, so one call is enough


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
