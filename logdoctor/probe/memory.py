"""After a failure, ask each running framework for its GPU memory statistics and live arrays."""

from __future__ import annotations

import gc
import sys
import time

from . import frameworks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    from .journal import Journal

    T = TypeVar("T")
    Usage = dict[str, object]  # of the framework's fullest device
    ArrayInfo = tuple[str, tuple[int, ...], int]  # dtype, shape, and bytes on the device

COUNT_TIMEOUT_S = 1.0  # for each framework: counting arrays delays the failed job's exit
MAX_GROUPS = 5


def record_failure(journal: Journal) -> None:
    """Write a `failure` record with each framework's memory usage."""
    running = frameworks.started()
    # CuPy has no flag that says it has started, and asking it would load the driver.
    if "cupy" in frameworks.imported() and _is_driver_loaded():
        running.append("cupy")
    usages = []
    for framework in running:
        try:
            if usage := USAGE_READERS[framework]():
                usages.append({"framework": framework, **usage})
        except Exception:  # after some GPU errors, every CUDA call fails
            pass
    journal.record("failure", holdings=usages)


def largest_groups(arrays: Iterable[ArrayInfo]) -> list[dict[str, object]]:
    """Group equal arrays, and return the groups with the most bytes. Stop at the timeout."""
    counts: dict[ArrayInfo, int] = {}
    deadline = time.monotonic() + COUNT_TIMEOUT_S
    try:
        for array in arrays:
            counts[array] = counts.get(array, 0) + 1
            if time.monotonic() > deadline:
                break
    except Exception:
        return []  # the caller's statistics are still useful
    largest = sorted(counts, key=lambda array: -array[2] * counts[array])[:MAX_GROUPS]
    return [
        {"dtype": dtype, "shape": shape, "size": size, "number": counts[dtype, shape, size]}
        for dtype, shape, size in largest
    ]


def pytorch_tensors(device: str) -> Iterator[ArrayInfo]:
    """Yield the live tensors and gradients on a device. Views of one storage count once."""
    torch, seen = sys.modules["torch"], set()

    def describe(tensor: Any) -> tuple[int, ArrayInfo] | None:
        if str(tensor.device) != device:
            return None
        base = tensor if tensor._base is None else tensor._base
        storage = base.untyped_storage()
        dtype = str(base.dtype).rpartition(".")[2]
        return storage.data_ptr(), (dtype, tuple(base.shape), storage.nbytes())

    for tensor in _instances(torch.Tensor):
        # A tensor subclass could otherwise run its own code on every attribute access.
        with torch._C.DisableTorchFunction():
            storages = list(_describe_all(describe, _with_gradient(tensor)))
        for address, array in storages:
            if address and address not in seen:
                seen.add(address)
                yield array


def _jax_usage() -> Usage | None:
    jax = sys.modules["jax"]
    by_device = {device: device.memory_stats() for device in jax.local_devices()}
    devices = [device for device, stats in by_device.items() if stats]
    if not devices:
        return None
    fullest = max(devices, key=lambda device: by_device[device].get("peak_bytes_in_use", 0))
    stats = by_device[fullest]

    def describe(array: Any) -> ArrayInfo | None:
        if fullest not in array.sharding.device_set:
            return None
        shape = tuple(map(int, array.shape))
        size = _byte_size(array.sharding.shard_shape(shape), array.dtype.itemsize)
        return array.dtype.name, shape, size

    return {
        "limit": stats.get("bytes_limit") or None,
        "reserved": stats.get("peak_pool_bytes") or stats.get("pool_bytes") or None,
        "in_use": stats.get("bytes_in_use"),
        "peak": stats.get("peak_bytes_in_use"),
        "arrays": largest_groups(_describe_all(describe, jax.live_arrays())),
    }


def _tensorflow_usage() -> Usage | None:
    config = sys.modules["tensorflow"].config
    names = [device.name for device in config.list_logical_devices("GPU")]
    if not names:
        return None
    by_device = {name: config.experimental.get_memory_info(name) for name in names}
    fullest = max(names, key=lambda name: by_device[name]["peak"])
    tensors = _instances(sys.modules["tensorflow.python.framework.ops"].EagerTensor)
    variables = _instances(
        sys.modules["tensorflow.python.ops.resource_variable_ops"].ResourceVariable
    )

    def describe(tensor: Any) -> ArrayInfo | None:
        if not tensor.device.endswith(fullest):
            return None
        shape = tuple(map(int, tensor.shape))
        return tensor.dtype.name, shape, _byte_size(shape, tensor.dtype.size)

    return {
        "in_use": int(by_device[fullest]["current"]),
        "peak": int(by_device[fullest]["peak"]),
        "arrays": largest_groups(_describe_all(describe, [*tensors, *variables])),
    }


def _pytorch_usage() -> Usage:
    cuda = sys.modules["torch"].cuda
    fullest = max(range(cuda.device_count()), key=cuda.max_memory_allocated)
    return {
        "reserved": cuda.memory_reserved(fullest),
        "in_use": cuda.memory_allocated(fullest),
        "peak": cuda.max_memory_allocated(fullest),
        "arrays": largest_groups(pytorch_tensors(f"cuda:{fullest}")),
    }


def _cupy_usage() -> Usage:
    pool = sys.modules["cupy"].get_default_memory_pool()
    return {"reserved": pool.total_bytes(), "in_use": pool.used_bytes()}


USAGE_READERS = {
    "jax": _jax_usage,
    "tensorflow": _tensorflow_usage,
    "pytorch": _pytorch_usage,
    "cupy": _cupy_usage,
}


def _is_driver_loaded() -> bool:
    try:
        with open("/proc/self/maps", "rb") as maps:
            return any(b"/dev/nvidia" in line for line in maps)
    except OSError:
        return False


def _with_gradient(tensor: Any) -> Iterator[Any]:
    """Yield a tensor and its gradient, which has no Python object for `gc` to find until now."""
    yield tensor
    try:
        if (tensor.is_leaf or tensor.retains_grad) and tensor.grad is not None:
            yield tensor.grad
    except Exception:
        pass


def _describe_all(describe: Callable[[Any], T | None], arrays: Iterable[Any]) -> Iterator[T]:
    """Skip arrays that have no memory of their own, such as sparse, deleted and `vmap` ones."""
    for array in arrays:
        try:
            description = describe(array)
        except Exception:
            continue
        if description is not None:
            yield description


def _instances(cls: type) -> Iterator[Any]:
    # isinstance() reads `__class__`, which would make every lazy proxy object load its target.
    return (obj for obj in gc.get_objects() if issubclass(type(obj), cls))


def _byte_size(shape: Iterable[int], itemsize: int) -> int:
    size = int(itemsize)
    for length in shape:
        size *= int(length)
    return size
