cause: cuda-error
title: The framework's CUDA context is no longer valid
explanation: >-
  The usual reason is that other code reset the GPU, as `numba.cuda.close()` and `cudaDeviceReset` do. The
  framework cannot create its context again.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/stream_executor/cuda/cuda_context.cc
  - https://github.com/tensorflow/tensorflow/issues/9278
events: [{cuda_error: {status: [CONTEXT_IS_DESTROYED, INVALID_CONTEXT]}}]
when: {framework: [jax, tensorflow], absent: [release-failed]}
grade: generic
confidence: likely
alternatives: [fork-after-init]
check: Search the program for `cuda.close` and `reset`.
ignore_if_survived: true
fixes:
  - text: >-
      Remove any call that resets the GPU, and restart the process. To free the GPU between runs, start
      each in a process of its own.
examples:
  - log: "F0301 10:00:00.000001 100 cuda_context.cc:100] Check failed: Failed setting context: CUDA_ERROR_CONTEXT_IS_DESTROYED: context is destroyed"
  - log: "E0301 10:00:00.000001 100 cuda_executor.cc:100] failed to query device memory info: INTERNAL: CUDA_ERROR_INVALID_CONTEXT: invalid device context"
