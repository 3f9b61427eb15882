"""The frameworks: their packages, variables and calls, and how each takes GPU memory.

The kinds of device that a job computes on: their nouns, tools and packages.

What else computes on a GPU, beside or on top of a framework: model servers and libraries.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from logdoctor.data.variables import ALLOCATOR, ALLOW_GROWTH, PREALLOCATE, Framework

# share: it reserves a fraction of the card when it starts
# everything: it reserves all that is free, but for a margin
# cache: it takes memory as it goes, and keeps what it has used
PoolStyle = Literal["share", "everything", "cache"]
Setting = tuple[str, str]


class FrameworkProfile(NamedTuple):
    id: Framework
    name: str
    packages: tuple[str, ...]  # the first that is installed gives the release
    own_variables: tuple[str, ...]  # how the names begin of those that show it to be in use
    is_often_side: bool  # imported by jobs of other frameworks, for data or logging
    uses_xla: bool
    loads_system_libraries: bool  # one wheel serves for the CPU, and for any CUDA that it finds
    pool_style: PoolStyle
    pool_noun: str
    on_demand: Setting | None  # stops it from reserving memory at the start
    paged_allocator: Setting  # needs no contiguous hole
    paged_allocator_since: str
    ways_to_shrink: str  # of training
    ways_to_infer: str
    cap_in_program: str | None
    choose_gpu: str
    peak_memory: str
    leak_sources: str  # the usual ways in which a loop comes to hold every step's arrays


FRAMEWORKS: Mapping[str, FrameworkProfile] = {
    each.id: each
    for each in (
        FrameworkProfile(
            id="jax",
            name="JAX",
            packages=("jaxlib", "jax"),
            own_variables=("XLA_PYTHON_CLIENT_", "XLA_CLIENT_"),
            is_often_side=False,
            uses_xla=True,
            loads_system_libraries=False,
            pool_style="share",
            pool_noun="pool",
            on_demand=(PREALLOCATE, "false"),
            paged_allocator=(ALLOCATOR, "cuda_async"),
            paged_allocator_since="0.4.13",
            ways_to_shrink="`jax.checkpoint` on the largest blocks, `donate_argnums` for the "
            "training state, bfloat16, or sharding",
            ways_to_infer="bfloat16, or `jax.lax.map` over chunks",
            cap_in_program=None,
            choose_gpu="`jax.distributed.initialize(local_device_ids=[local_rank])` (`[0]` if each "
            "task is shown only its own GPU)",
            peak_memory="`jax.local_devices()[0].memory_stats()`",
            leak_sources="a list or dict that collects each step's results or state. Keep "
            "`float(x)` or `jax.device_get(x)` instead, or only the latest",
        ),
        FrameworkProfile(
            id="tensorflow",
            name="TensorFlow",
            packages=("tensorflow", "tensorflow-cpu", "tensorflow-gpu"),
            own_variables=(),  # people set TF_ variables for JAX too
            is_often_side=True,
            uses_xla=True,
            loads_system_libraries=True,
            pool_style="everything",
            pool_noun="pool",
            on_demand=(ALLOW_GROWTH, "true"),
            paged_allocator=("TF_GPU_ALLOCATOR", "cuda_malloc_async"),
            paged_allocator_since="2.8",  # it fails on 2.5 and crashes on 2.6
            ways_to_shrink="mixed precision or `tf.recompute_grad`",
            ways_to_infer="`model.predict` with a small `batch_size`, or float16",
            cap_in_program="`memory_limit` or `per_process_gpu_memory_fraction`",
            choose_gpu='`tf.config.set_visible_devices(gpus[local_rank], "GPU")`',
            peak_memory='`tf.config.experimental.get_memory_info("GPU:0")`',
            leak_sources="a list that collects each step's tensors, or a model or `tf.function` "
            "that is built anew each time. Keep `x.numpy()` instead, and build those once",
        ),
        FrameworkProfile(
            id="pytorch",
            name="PyTorch",
            packages=("torch",),
            own_variables=(),  # clusters set PYTORCH_ variables for every job
            is_often_side=False,
            uses_xla=False,
            loads_system_libraries=False,
            pool_style="cache",
            pool_noun="cache",
            on_demand=None,
            paged_allocator=("PYTORCH_CUDA_ALLOC_CONF", "expandable_segments:True"),
            paged_allocator_since="2.1",  # it crashes 2.0
            ways_to_shrink="`torch.autocast`, `torch.utils.checkpoint`, or `torch.no_grad()` "
            "around evaluation",
            ways_to_infer="`torch.inference_mode()`, half precision, 8-bit or 4-bit weights, or "
            "offloading to the CPU",
            cap_in_program="`torch.cuda.set_per_process_memory_fraction`",
            choose_gpu="`torch.cuda.set_device(local_rank)`",
            peak_memory="`torch.cuda.max_memory_allocated()`",
            leak_sources="a loss or an output that is appended or summed with its graph still "
            "attached. Keep `loss.item()` or `x.detach().cpu()` instead, and evaluate under "
            "`torch.no_grad()`",
        ),
    )
}


class PlatformProfile(NamedTuple):
    id: str
    name: str
    device: str  # the noun for one of them
    monitor: str | None  # the command that shows who uses them
    package_marks: tuple[str, ...] = ()  # in the name or version of a package that is only for it


PLATFORMS: Mapping[str, PlatformProfile] = {
    each.id: each
    for each in (
        PlatformProfile("cuda", "CUDA", "GPU", "nvidia-smi", ("cuda", "+cu", "nvidia-")),
        PlatformProfile("tpu", "TPU", "TPU", "tpu-info", ("libtpu",)),
        PlatformProfile("rocm", "ROCm", "GPU", "rocm-smi --showpids", ("rocm",)),
        PlatformProfile("metal", "Metal", "GPU", None, ("-metal",)),
        PlatformProfile("cpu", "CPU", "CPU", None),
    )
}
# Nearly every message that the grammars know is NVIDIA's, so its words serve where nothing tells.
USUAL_PLATFORM = PLATFORMS["cuda"]


class Server(NamedTuple):
    """A model server's options."""

    share: str  # of the GPU's memory that it takes
    context: str
    batch: str
    parallel: str


class RuntimeProfile(NamedTuple):
    id: str
    name: str
    needs_framework: bool = False
    server: Server | None = None
    ways_to_shrink: str | None = None
    cap_in_program: str | None = None


RUNTIMES: Mapping[str, RuntimeProfile] = {
    each.id: each
    for each in (
        RuntimeProfile(
            "sglang",
            "SGLang",
            needs_framework=True,
            server=Server(
                "--mem-fraction-static", "--context-length", "--max-running-requests", "--tp"
            ),
        ),
        RuntimeProfile(
            "vllm",
            "vLLM",
            needs_framework=True,
            server=Server(
                "--gpu-memory-utilization",
                "--max-model-len",
                "--max-num-seqs",
                "--tensor-parallel-size",
            ),
        ),
        RuntimeProfile(
            "tgi",
            "Text Generation Inference",
            needs_framework=True,
            server=Server(
                "--cuda-memory-fraction",
                "--max-total-tokens",
                "--max-batch-prefill-tokens",
                "--num-shard",
            ),
        ),
        RuntimeProfile(
            "lmdeploy",
            "LMDeploy",
            server=Server("--cache-max-entry-count", "--session-len", "--max-batch-size", "--tp"),
        ),
        RuntimeProfile(
            "tensorrt_llm",
            "TensorRT-LLM",
            server=Server(
                "kv_cache_free_gpu_mem_fraction", "max_seq_len", "max_batch_size", "tp_size"
            ),
        ),
        RuntimeProfile(
            "llama_cpp",
            "llama.cpp",
            ways_to_shrink="fewer layers on the GPU (`--n-gpu-layers`, Ollama's `num_gpu`), a "
            "shorter context (`--ctx-size`, `num_ctx`), or a smaller quantisation",
        ),
        RuntimeProfile(
            "onnxruntime",
            "ONNX Runtime",
            ways_to_shrink="a smaller batch or input, fewer sessions or threads at once, and the "
            "provider option `arena_extend_strategy=kSameAsRequested`",
            cap_in_program="the provider option `gpu_mem_limit`",
        ),
        RuntimeProfile(
            "ctranslate2",
            "CTranslate2",
            ways_to_shrink='`compute_type="int8"`, a lower batch size or beam size, or a smaller '
            "model",
        ),
        RuntimeProfile(
            "tensorrt",
            "TensorRT",
            ways_to_shrink="smaller maximum shapes, a lower workspace limit, or fp16",
        ),
        RuntimeProfile(
            "cupy",
            "CuPy",
            ways_to_shrink="smaller chunks of the arrays, float32, and `free_all_blocks()` on its "
            "memory pool between steps",
            cap_in_program="CUPY_GPU_MEMORY_LIMIT or the pool's `set_limit`",
        ),
        RuntimeProfile("paddle", "Paddle"),
        RuntimeProfile("numba", "Numba"),
    )
}
