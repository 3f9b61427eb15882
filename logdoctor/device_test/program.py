"""What runs in the job's interpreter, as `python -c SOURCE FRAMEWORK RECORD SECONDS`.

It needs only Python 3.8 and the framework. Before each step it adds a line of JSON to the record,
which therefore shows how far it got, however it ends.
"""

from __future__ import annotations

import contextlib
import faulthandler
import json
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

# Each test yields the step that it is about to take.
IMPORT = "import"
START = "start"
PRODUCT = "product"
CONVOLUTION = "convolution"
DEMAND = "demand"  # for a GPU, by a test that ran on the CPU: the refusal says why there is none
EXIT = "exit"

CPU = "cpu"


def try_jax() -> Iterator[dict[str, object]]:
    jax, jnp = import_module("jax"), import_module("jax.numpy")
    yield {"step": START}
    devices = jax.local_devices()
    first = devices[0]
    name = CPU if first.platform == "cpu" else f"{first.device_kind} ({first})"
    yield {"step": PRODUCT, "device": name, "count": len(devices)}
    # XLA writes its own kernel for a real product, and hands a complex one to cuBLAS.
    matrix = jnp.ones((256, 256), "complex64" if first.platform == "gpu" else "float32")
    (matrix @ matrix).block_until_ready()
    yield {"step": CONVOLUTION}
    images, kernels = jnp.ones((8, 4, 32, 32)), jnp.ones((16, 4, 3, 3))
    jax.lax.conv(images, kernels, (1, 1), "SAME").block_until_ready()
    if name == CPU:
        yield {"step": DEMAND}
        jax.devices("gpu")


def try_tensorflow() -> Iterator[dict[str, object]]:
    tf = import_module("tensorflow")
    yield {"step": START}
    gpus = tf.config.list_physical_devices("GPU")
    for gpu in gpus:  # the variable for this reaches only the default allocator
        tf.config.experimental.set_memory_growth(gpu, True)
    tf.config.set_soft_device_placement(False)  # or an operation could slip to the CPU unseen
    tf.config.list_logical_devices()  # which creates the contexts
    details = tf.config.experimental.get_device_details(gpus[0]) if gpus else {}
    name = f"{details.get('device_name', 'a GPU')} (GPU:0)" if gpus else CPU
    yield {"step": PRODUCT, "device": name, "count": len(gpus)}
    with tf.device("GPU:0" if gpus else "CPU:0"):
        matrix = tf.fill((256, 256), 1.0)
        tf.matmul(matrix, matrix).numpy()
        yield {"step": CONVOLUTION}
        tf.nn.conv2d(tf.fill((8, 32, 32, 4), 1.0), tf.fill((3, 3, 4, 16), 1.0), 1, "SAME").numpy()
    if name == CPU:
        yield {"step": DEMAND}
        with tf.device("GPU:0"):
            tf.matmul(matrix, matrix)


def try_pytorch() -> Iterator[dict[str, object]]:
    torch = import_module("torch")
    yield {"step": START}
    metal = getattr(torch.backends, "mps", None)
    if torch.cuda.is_available():  # which is ROCm's name too
        device, name = "cuda:0", f"{torch.cuda.get_device_name(0)} (cuda:0)"
    elif metal and metal.is_available():
        device, name = "mps", "Apple's GPU (mps)"
    else:
        device, name = "cpu", CPU
    matrix = torch.ones(256, 256, device=device)
    yield {"step": PRODUCT, "device": name, "count": torch.cuda.device_count()}
    (matrix @ matrix).cpu()
    yield {"step": CONVOLUTION}
    images, kernels = matrix.new_ones(8, 4, 32, 32), matrix.new_ones(16, 4, 3, 3)
    torch.nn.functional.conv2d(images, kernels, padding=1).cpu()
    if name == CPU:
        yield {"step": DEMAND}
        torch.cuda.init()


TESTS = {"jax": try_jax, "tensorflow": try_tensorflow, "pytorch": try_pytorch}


def main(framework: str, record: str, seconds: str) -> None:
    def note(entry: dict[str, object]) -> None:
        with Path(record).open("a", encoding="utf-8") as file:
            print(json.dumps(entry), file=file)

    sys.path[:] = filter(None, sys.path)  # the installed framework, not a folder of its name here
    with contextlib.suppress(ImportError):  # a crash must not leave gigabytes of core behind
        resource = import_module("resource")
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable()
    # If logdoctor is killed, a test that hangs must still let go of the GPU.
    faulthandler.dump_traceback_later(float(seconds), exit=True)
    note({"step": IMPORT})
    for entry in TESTS[framework]():
        note(entry)
    note({"step": EXIT})


if __name__ == "__main__":
    main(*sys.argv[1:])
