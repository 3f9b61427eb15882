"""Fixes that several rules give. Their words are in `rules/fixes.j2`."""

from logdoctor.diagnosis.remedies.allocator import (
    POOLED_PLATFORMS,
    defragment,
    fit_pool,
    fraction_change,
    preallocate,
    set_fraction,
    take_memory_on_demand,
)
from logdoctor.diagnosis.remedies.installation import (
    align_versions,
    clear_library_path,
    install_cudnn,
    install_gpu_build,
    install_nvcc,
    older_jax,
    planned,
    point_to_toolkit,
    reload_driver,
    upgrade_driver,
)
from logdoctor.diagnosis.remedies.neighbours import SHARED_PLATFORMS, free_gpu, use_idle_gpus
from logdoctor.diagnosis.remedies.shrinking import lower_share, reduce_workload
from logdoctor.diagnosis.remedies.switches import add_flag, show_hidden_lines, show_nccl_lines

__all__ = [
    "POOLED_PLATFORMS",
    "SHARED_PLATFORMS",
    "add_flag",
    "align_versions",
    "clear_library_path",
    "defragment",
    "fit_pool",
    "fraction_change",
    "free_gpu",
    "install_cudnn",
    "install_gpu_build",
    "install_nvcc",
    "lower_share",
    "older_jax",
    "planned",
    "point_to_toolkit",
    "preallocate",
    "reduce_workload",
    "reload_driver",
    "set_fraction",
    "show_hidden_lines",
    "show_nccl_lines",
    "take_memory_on_demand",
    "upgrade_driver",
    "use_idle_gpus",
]
