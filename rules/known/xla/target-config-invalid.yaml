cause: bad-config
title: The description of the GPU to compile for cannot be used
explanation: >-
  Compiling without a GPU needs a `GpuTargetConfigProto` in text format, for the same vendor and XLA release.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/target_config/target_config.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/llvm_gpu_backend/nvptx_backend.cc
grammar: |
  start: "Failed to parse GpuTargetConfigProto"
      | "Incompatible compute capability was specified"
fixes:
  - text: >-
      Remove `--xla_gpu_target_config_filename` from XLA_FLAGS and compile where the GPU is visible. Or give
      that flag, or the program's `target_config`, a description of this GPU from the same XLA release.
    action: fix-path
examples:
  # recorded with jax 0.10.2
  - log: "jax.errors.JaxRuntimeError: FAILED_PRECONDITION: Failed to parse GpuTargetConfigProto"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Incompatible compute capability was specified."
