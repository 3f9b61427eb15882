"""From the CUDA ordinals in a log to physical GPUs.

Whether this machine's GPUs have anything to do with a log.
"""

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


def is_order_known(gpus: Sequence[Gpu], env: Mapping[str, str]) -> bool:
    """CUDA puts the fastest first by default, by a guess that NVML cannot repeat."""
    return len({gpu.name for gpu in gpus if gpu.name}) <= 1 or _by_bus(env)


def visible_gpus(gpus: Sequence[Gpu], env: Mapping[str, str]) -> list[Gpu] | None:
    """The GPUs that a process sees, by ordinal. None if their order cannot be told."""
    listed = _listed(gpus, env)
    if listed is None:  # but a job that was seen on one MIG instance has no other device
        used = [gpu for gpu in gpus if any(each.owner == "job" for each in gpu.processes)]
        return used if len(used) == 1 and used[0].is_mig_instance else None
    # Of MIG instances, CUDA takes the first and hides all else. From driver 570 it may take more.
    return [gpu for gpu in listed if gpu.is_mig_instance][:1] or listed


def _listed(gpus: Sequence[Gpu], env: Mapping[str, str]) -> list[Gpu] | None:
    ordered = sorted(gpus, key=lambda gpu: (gpu.bus_id or "", gpu.index))
    # Among MIG instances, only a name says which one a job gets.
    has_slices = len(gpus) > 1 and any(gpu.is_mig_instance for gpu in gpus)
    known = is_order_known(gpus, env) and not has_slices
    if VISIBLE_DEVICES not in env:
        return ordered if known else None
    # A pasted table may lack rows, so there a number is an index and not a position.
    has_buses = all(gpu.bus_id for gpu in gpus)
    numbered = dict(enumerate(ordered)) if has_buses else {gpu.index: gpu for gpu in gpus}
    visible = []
    for entry in map(str.strip, env[VISIBLE_DEVICES].split(",")):
        if entry.isdecimal() and not known:
            return None
        gpu = numbered.get(int(entry)) if entry.isdecimal() else None
        matches = [gpu] if gpu else _named(gpus, entry)
        if not matches:
            break  # as CUDA does
        if len(matches) > 1 and any(each.is_mig_instance for each in matches):
            return None
        visible.append(matches[0])
    return visible


def _named(gpus: Sequence[Gpu], name: str) -> list[Gpu]:
    """By the start of a UUID. The name of a card in MIG mode stands for any of its instances."""

    def fits(gpu: Gpu) -> bool:
        if gpu.is_mig_instance and gpu.uuid is None:  # nvidia-smi's table gives no names
            return name.startswith("MIG-")
        is_its_card = name.startswith("GPU-") and (gpu.mig_path or "").startswith(f"MIG-{name}")
        return is_its_card or name == gpu.mig_path or (gpu.uuid or "").startswith(name)

    return list(filter(fits, gpus)) if name else []


def selector(gpu: Gpu, gpus: Sequence[Gpu], env: Mapping[str, str]) -> str | None:
    """What CUDA_VISIBLE_DEVICES must say to select this GPU."""
    for candidate in filter(None, (str(gpu.index), gpu.uuid)):
        if visible_gpus(gpus, {**env, VISIBLE_DEVICES: candidate}) == [gpu]:
            return candidate
    return None


def _by_bus(env: Mapping[str, str]) -> bool:
    return env.get("CUDA_DEVICE_ORDER") == "PCI_BUS_ID"


STALE_AFTER = 600
SIZE_TOLERANCE = 0.08
SIZED = (CudaError, FreeAtStart, FreeMemory, TorchOutOfMemory)


def is_recent(events: Sequence[Event], since: float) -> bool | None:
    """None if the log carries no times."""
    times = [time for event in events for time in possible_times(event.stamp)]
    return max(times) > since - STALE_AFTER if times else None


def sign_of_another_machine(events: Sequence[Event], machine: Machine) -> str | None:
    hosts = {event.host.split(".")[0] for event in events if event.host and event.host[0].isalpha()}
    if hosts and machine.host and machine.host.split(".")[0] not in hosts:
        return "the log names another host"
    return "the log names another size of GPU" if size_contradicts(events, machine) else None


def size_contradicts(events: Sequence[Event], machine: Machine) -> str | None:
    logged = [event.total for event in events if isinstance(event, SIZED) and event.total]
    here = [gpu.cuda_total for gpu in machine.gpus if gpu.cuda_total]
    if logged and here and all(abs(1 - each / logged[0]) > SIZE_TOLERANCE for each in here):
        return f"the log's GPU has {size(logged[0])}, and that one {size(here[0])}"
    pools = [event.size for event in events if isinstance(event, PoolCreated)]
    if pools and here and max(pools) > max(here):
        return f"the log's pool is {size(max(pools))}, and that GPU has only {size(max(here))}"
    return None
