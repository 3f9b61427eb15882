"""Match a log to a machine's GPUs: which GPU an ordinal means, and whether the log ran there."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from logdoctor.data.variables import VISIBLE_DEVICES
from logdoctor.environment.model import Gpu, Machine
from logdoctor.events import (
    CudaError,
    Event,
    FreeAtStart,
    FreeMemory,
    PoolCreated,
    TorchOutOfMemory,
)
from logdoctor.events.values import possible_times
from logdoctor.phrases import size

STALE_AFTER_S = 600
SIZE_TOLERANCE = 0.08
EVENTS_WITH_GPU_SIZE = (CudaError, FreeAtStart, FreeMemory, TorchOutOfMemory)


def visible_gpus(gpus: Sequence[Gpu], env: Mapping[str, str]) -> list[Gpu] | None:
    """Return the GPUs that a process sees, by CUDA ordinal, or None if their order is unknown."""
    selected = _selected_gpus(gpus, env)
    if selected is None:
        # A job that was seen on one MIG instance can have no other device.
        used = [gpu for gpu in gpus if any(process.owner == "job" for process in gpu.processes)]
        return used if len(used) == 1 and used[0].is_mig_instance else None
    # CUDA takes the first MIG instance and hides all else. From driver 570 it may take more.
    return [gpu for gpu in selected if gpu.is_mig_instance][:1] or selected


def selector(gpu: Gpu, gpus: Sequence[Gpu], env: Mapping[str, str]) -> str | None:
    """Return the value of CUDA_VISIBLE_DEVICES that selects this GPU."""
    for candidate in filter(None, (str(gpu.index), gpu.uuid)):
        if visible_gpus(gpus, {**env, VISIBLE_DEVICES: candidate}) == [gpu]:
            return candidate
    return None


def is_recent(events: Sequence[Event], since: float) -> bool | None:
    """Return whether the log was written near or after `since`, or None without timestamps."""
    times = [time for event in events for time in possible_times(event.stamp)]
    return max(times) > since - STALE_AFTER_S if times else None


def other_machine_reason(events: Sequence[Event], machine: Machine) -> str | None:
    """Return a reason to think that the log came from another machine, if there is one."""
    hosts = {event.host.split(".")[0] for event in events if event.host and event.host[0].isalpha()}
    if hosts and machine.host and machine.host.split(".")[0] not in hosts:
        return "the log names another host"
    return "the log names another size of GPU" if size_mismatch(events, machine) else None


def size_mismatch(events: Sequence[Event], machine: Machine) -> str | None:
    """Describe how the GPU memory in the log contradicts the machine's, if it does."""
    logged = [e.total for e in events if isinstance(e, EVENTS_WITH_GPU_SIZE) and e.total]
    totals = [gpu.cuda_total for gpu in machine.gpus if gpu.cuda_total]
    if not totals:
        return None
    if logged and all(abs(1 - total / logged[0]) > SIZE_TOLERANCE for total in totals):
        return f"the log's GPU has {size(logged[0])}, and that one {size(totals[0])}"
    pools = [event.size for event in events if isinstance(event, PoolCreated)]
    if pools and max(pools) > max(totals):
        return f"the log's pool is {size(max(pools))}, and that GPU has only {size(max(totals))}"
    return None


def _selected_gpus(gpus: Sequence[Gpu], env: Mapping[str, str]) -> list[Gpu] | None:
    """Apply CUDA_VISIBLE_DEVICES. Return None if the result is ambiguous."""
    ordered = sorted(gpus, key=lambda gpu: (gpu.bus_id or "", gpu.index))
    is_order_known = _is_order_known(gpus, env)
    if VISIBLE_DEVICES not in env:
        return ordered if is_order_known else None
    # A pasted table may lack rows, so there a number is an index and not a position.
    has_buses = all(gpu.bus_id for gpu in gpus)
    by_number = dict(enumerate(ordered)) if has_buses else {gpu.index: gpu for gpu in gpus}
    selected = []
    for entry in map(str.strip, env[VISIBLE_DEVICES].split(",")):
        if entry.isdecimal() and not is_order_known:
            return None
        gpu = by_number.get(int(entry)) if entry.isdecimal() else None
        matches = [gpu] if gpu else _gpus_named(gpus, entry)
        if not matches:
            break  # CUDA ignores everything from the first invalid entry on
        if len(matches) > 1 and any(match.is_mig_instance for match in matches):
            return None
        selected.append(matches[0])
    return selected


def _is_order_known(gpus: Sequence[Gpu], env: Mapping[str, str]) -> bool:
    if len(gpus) > 1 and any(gpu.is_mig_instance for gpu in gpus):
        return False  # only a name selects one of several MIG instances
    # By default CUDA puts the fastest GPU first, by a heuristic that NVML does not expose.
    is_one_model = len({gpu.name for gpu in gpus if gpu.name}) <= 1
    return is_one_model or env.get("CUDA_DEVICE_ORDER") == "PCI_BUS_ID"


def _gpus_named(gpus: Sequence[Gpu], name: str) -> list[Gpu]:
    """Match a UUID or its prefix. The UUID of a card in MIG mode matches all its instances."""

    def matches(gpu: Gpu) -> bool:
        if gpu.is_mig_instance and gpu.uuid is None:  # nvidia-smi's table gives no UUIDs
            return name.startswith("MIG-")
        is_its_card = name.startswith("GPU-") and (gpu.mig_path or "").startswith(f"MIG-{name}")
        return is_its_card or name == gpu.mig_path or (gpu.uuid or "").startswith(name)

    return list(filter(matches, gpus)) if name else []
