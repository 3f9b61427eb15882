"""The install planner. It writes every package command, to suit the job's `Stack`."""

from logdoctor.fixes.planner.builds import gpu_build, jax_at, jax_for
from logdoctor.fixes.planner.installers import Plan, conda, install, remove
from logdoctor.fixes.planner.jax import last_before, one_plugin, without_plugins
from logdoctor.fixes.planner.nvidia import (
    bundled_nccl,
    compiler,
    compiler_for_driver,
    cublas_package,
    cudnn,
    cudnn_package,
    libraries_for,
    newest_libraries,
)
from logdoctor.fixes.planner.packages import (
    bounded,
    bundled_triton,
    host_compiler,
    is_ruled_out,
    matching_build,
    numpy_1,
    onnxruntime_gpu,
    resolved,
    system_tool,
    toolkit,
    triton,
    upgraded,
)
from logdoctor.fixes.planner.pytorch import torch_within

__all__ = [
    "Plan",
    "bounded",
    "bundled_nccl",
    "bundled_triton",
    "compiler",
    "compiler_for_driver",
    "conda",
    "cublas_package",
    "cudnn",
    "cudnn_package",
    "gpu_build",
    "host_compiler",
    "install",
    "is_ruled_out",
    "jax_at",
    "jax_for",
    "last_before",
    "libraries_for",
    "matching_build",
    "newest_libraries",
    "numpy_1",
    "one_plugin",
    "onnxruntime_gpu",
    "remove",
    "resolved",
    "system_tool",
    "toolkit",
    "torch_within",
    "triton",
    "upgraded",
    "without_plugins",
]
