"""What each framework that has started says of its memory, and which arrays are alive."""

from __future__ import annotations

import gc
import sys
import time

from . import lifecycle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    T = TypeVar("T")
    FrameworkMemory = dict[str, object]
    Array = tuple[str, tuple[int, ...], int]  # its dtype, its shape, and its bytes on the device

LONGEST = 1.0  # seconds that a failed job may be kept for each framework's arrays
MOST_GROUPS = 5


def holdings() -> list[FrameworkMemory]:
    present = lifecycle.started()
    # CuPy gives no sign of its start, and asking would load the driver.
    if "cupy" in lifecycle.imported() and _has_driver():
        present.append("cupy")
    found = []
    for framework in present:
        try:
            if holding := READERS[framework]():
                found.append({"framework": framework, **holding})
        except Exception:  # after some faults, every call to CUDA fails
            pass
    return found


def _has_driver() -> bool:
    try:
        with open("/proc/self/maps", "rb") as maps:
            return any(b"/dev/nvidia" in line for line in maps)
    except OSError:
        return False


def _jax() -> FrameworkMemory | None:
    jax = sys.modules["jax"]
    statistics = {device: device.memory_stats() for device in jax.local_devices()}
    devices = [device for device, figures in statistics.items() if figures]
    if not devices:
        return None
    device = max(devices, key=lambda each: statistics[each].get("peak_bytes_in_use", 0))
    figures = statistics[device]

    def describe(array: Any) -> Array | None:
        if device not in array.sharding.device_set:
            return None
        dtype = array.dtype
        return _array(dtype.name, array.shape, dtype.itemsize, array.sharding.shard_shape)

    return {
        "limit": figures.get("bytes_limit") or None,
        "reserved": figures.get("peak_pool_bytes") or figures.get("pool_bytes") or None,
        "in_use": figures.get("bytes_in_use"),
        "peak": figures.get("peak_bytes_in_use"),
        "arrays": grouped(_readable(describe, jax.live_arrays())),
    }


def _tensorflow() -> FrameworkMemory | None:
    config = sys.modules["tensorflow"].config
    names = [device.name for device in config.list_logical_devices("GPU")]
    if not names:
        return None
    figures = {name: config.experimental.get_memory_info(name) for name in names}
    name = max(names, key=lambda each: figures[each]["peak"])
    tensors = _instances(sys.modules["tensorflow.python.framework.ops"].EagerTensor)
    variables = _instances(
        sys.modules["tensorflow.python.ops.resource_variable_ops"].ResourceVariable
    )

    def describe(tensor: Any) -> Array | None:
        is_here = tensor.device.endswith(name)
        return _array(tensor.dtype.name, tensor.shape, tensor.dtype.size) if is_here else None

    return {
        "in_use": int(figures[name]["current"]),
        "peak": int(figures[name]["peak"]),
        "arrays": grouped(_readable(describe, [*tensors, *variables])),
    }


def _pytorch() -> FrameworkMemory:
    cuda = sys.modules["torch"].cuda
    index = max(range(cuda.device_count()), key=cuda.max_memory_allocated)
    return {
        "reserved": cuda.memory_reserved(index),
        "in_use": cuda.memory_allocated(index),
        "peak": cuda.max_memory_allocated(index),
        "arrays": grouped(tensors_on(f"cuda:{index}")),
    }


def tensors_on(device: str) -> Iterator[Array]:
    """PyTorch's, with their gradients. Views count once, for the storage that they share."""
    torch, seen = sys.modules["torch"], set()

    def describe(tensor: Any) -> tuple[int, Array] | None:
        if str(tensor.device) != device:
            return None
        whole = tensor if tensor._base is None else tensor._base
        storage = whole.untyped_storage()
        dtype = str(whole.dtype).rpartition(".")[2]
        return storage.data_ptr(), (dtype, tuple(whole.shape), storage.nbytes())

    for tensor in _instances(torch.Tensor):
        # A subclass may run code of its own for every attribute.
        with torch._C.DisableTorchFunction():
            storages = list(_readable(describe, _with_gradient(tensor)))
        for address, array in storages:
            if address and address not in seen:
                seen.add(address)
                yield array


def _with_gradient(tensor: Any) -> Iterator[Any]:
    """A gradient has no Python object until it is asked for."""
    yield tensor
    try:
        if (tensor.is_leaf or tensor.retains_grad) and tensor.grad is not None:
            yield tensor.grad
    except Exception:
        pass


def _readable(describe: Callable[[Any], T | None], arrays: Iterable[Any]) -> Iterator[T]:
    """Passes over those without memory of their own, such as `vmap`'s, sparse and deleted ones."""
    for array in arrays:
        try:
            described = describe(array)
        except Exception:
            continue
        if described is not None:
            yield described


def _cupy() -> FrameworkMemory:
    pool = sys.modules["cupy"].get_default_memory_pool()
    return {"reserved": pool.total_bytes(), "in_use": pool.used_bytes()}


READERS = {"jax": _jax, "tensorflow": _tensorflow, "pytorch": _pytorch, "cupy": _cupy}


def _instances(kind: type) -> Iterator[Any]:
    # isinstance() would wake every lazy proxy, by asking for its class.
    return (each for each in gc.get_objects() if issubclass(type(each), kind))


def _array(dtype: str, shape: Iterable[int], itemsize: int, part: Any = tuple) -> Array:
    """`part` gives the shape of what one device holds."""
    dimensions, size = tuple(map(int, shape)), int(itemsize)
    for length in part(dimensions):
        size *= int(length)
    return dtype, dimensions, size


def grouped(arrays: Iterable[Array]) -> list[dict[str, object]]:
    """The largest groups of equal arrays, among those that there was time to count."""
    counts: dict[Array, int] = {}
    deadline = time.monotonic() + LONGEST
    try:
        for array in arrays:
            counts[array] = counts.get(array, 0) + 1
            if time.monotonic() > deadline:
                break
    except Exception:
        return []  # the figures are still worth having
    largest = sorted(counts, key=lambda array: -array[2] * counts[array])[:MOST_GROUPS]
    return [
        {"dtype": dtype, "shape": shape, "size": size, "number": counts[dtype, shape, size]}
        for dtype, shape, size in largest
    ]
