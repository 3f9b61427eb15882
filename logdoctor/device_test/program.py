"""The test program. The job's interpreter runs it as `python -c SOURCE FRAMEWORK PROGRESS TIMEOUT`.

It needs only Python 3.8 and the framework. Before each step it appends a line of JSON to the file
PROGRESS, so that file shows how far the test got, even after a crash or a hang.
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
MATMUL = "matmul"
CONVOLUTION = "convolution"
REQUIRE_GPU = "require-gpu"  # after a run on the CPU, to get an error that says why there is no GPU
EXIT = "exit"

CPU = "cpu"


def jax_steps() -> Iterator[dict[str, object]]:
    jax, jnp = import_module("jax"), import_module("jax.numpy")
    yield {"step": START}
    devices = jax.local_devices()
    first = devices[0]
    name = CPU if first.platform == "cpu" else f"{first.device_kind} ({first})"
    yield {"step": MATMUL, "device": name, "device_count": len(devices)}
    # XLA generates its own kernel for real numbers. Complex ones make it call cuBLAS.
    matrix = jnp.ones((256, 256), "complex64" if first.platform == "gpu" else "float32")
    (matrix @ matrix).block_until_ready()
    yield {"step": CONVOLUTION}
    images, kernels = jnp.ones((8, 4, 32, 32)), jnp.ones((16, 4, 3, 3))
    jax.lax.conv(images, kernels, (1, 1), "SAME").block_until_ready()
    if name == CPU:
        yield {"step": REQUIRE_GPU}
        jax.devices("gpu")


def tensorflow_steps() -> Iterator[dict[str, object]]:
    tf = import_module("tensorflow")
    yield {"step": START}
    gpus = tf.config.list_physical_devices("GPU")
    for gpu in gpus:  # the equivalent variable affects only the default allocator
        tf.config.experimental.set_memory_growth(gpu, True)
    tf.config.set_soft_device_placement(False)  # or an operation could silently run on the CPU
    tf.config.list_logical_devices()  # this creates the CUDA contexts
    details = tf.config.experimental.get_device_details(gpus[0]) if gpus else {}
    name = f"{details.get('device_name', 'a GPU')} (GPU:0)" if gpus else CPU
    yield {"step": MATMUL, "device": name, "device_count": len(gpus)}
    with tf.device("GPU:0" if gpus else "CPU:0"):
        matrix = tf.fill((256, 256), 1.0)
        tf.matmul(matrix, matrix).numpy()
        yield {"step": CONVOLUTION}
        tf.nn.conv2d(tf.fill((8, 32, 32, 4), 1.0), tf.fill((3, 3, 4, 16), 1.0), 1, "SAME").numpy()
    if name == CPU:
        yield {"step": REQUIRE_GPU}
        with tf.device("GPU:0"):
            tf.matmul(matrix, matrix)


def pytorch_steps() -> Iterator[dict[str, object]]:
    torch = import_module("torch")
    yield {"step": START}
    metal = getattr(torch.backends, "mps", None)
    if torch.cuda.is_available():  # also true on ROCm
        device, name = "cuda:0", f"{torch.cuda.get_device_name(0)} (cuda:0)"
    elif metal and metal.is_available():
        device, name = "mps", "Apple's GPU (mps)"
    else:
        device, name = "cpu", CPU
    matrix = torch.ones(256, 256, device=device)
    yield {"step": MATMUL, "device": name, "device_count": torch.cuda.device_count()}
    (matrix @ matrix).cpu()
    yield {"step": CONVOLUTION}
    images, kernels = matrix.new_ones(8, 4, 32, 32), matrix.new_ones(16, 4, 3, 3)
    torch.nn.functional.conv2d(images, kernels, padding=1).cpu()
    if name == CPU:
        yield {"step": REQUIRE_GPU}
        torch.cuda.init()


TESTS = {"jax": jax_steps, "tensorflow": tensorflow_steps, "pytorch": pytorch_steps}


def main(framework: str, progress_path: str, timeout_s: str) -> None:
    def record(entry: dict[str, object]) -> None:
        with Path(progress_path).open("a", encoding="utf-8") as file:
            print(json.dumps(entry), file=file)

    sys.path[:] = filter(None, sys.path)  # a local folder must not shadow the framework
    with contextlib.suppress(ImportError):  # a crash must not leave a huge core dump
        resource = import_module("resource")
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable()
    # If logdoctor is killed, a test that hangs must still release the GPU.
    faulthandler.dump_traceback_later(float(timeout_s), exit=True)
    record({"step": IMPORT})
    for entry in TESTS[framework]():
        record(entry)
    record({"step": EXIT})


if __name__ == "__main__":
    main(*sys.argv[1:])
