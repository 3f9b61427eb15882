cause: stale-executable
title: The compiled program is for another platform, or is unreadable
explanation: A serialized executable runs only on the platform that it was compiled for, and its file must be intact.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/stream_executor/cuda/cuda_runtime_abi_version.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/gpu/se_gpu_pjrt_runtime_abi_version.cc
grammar: |
  start: "Platform name mismatch. Expected"
      | "does not have CUDA platform version"
      | "CudaRuntimeAbiVersionProto from string"
      | "The executable ABI version platform ID does not match"
      | "Failed to parse serialized AOT result as GpuExecutableProto"
fixes:
  - text: Compile the program again on this machine, instead of loading the serialized executable.
examples:
  - log: "jax.errors.JaxRuntimeError: FAILED_PRECONDITION: Platform name mismatch. Expected CUDA, but got ROCM"
  - log: "jax.errors.JaxRuntimeError: FAILED_PRECONDITION: ExecutableAbiVersionProto does not have CUDA platform version."
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Failed to parse CudaRuntimeAbiVersionProto from string."
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: The executable ABI version platform ID does not match the runtime ABI version platform ID."
  # recorded with jax 0.10.2
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Failed to parse serialized AOT result as GpuExecutableProto."
