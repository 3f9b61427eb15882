cause: harmless
title: XLA skipped saved kernels or tuning results from another release or setting, and makes its own
explanation: It tries the file's other format, or compiles and tunes again. That only costs start-up time.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/autotuner/config_assigner.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/kernel_reuse_cache.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/gpu_compiler.cc
grammar: |
  start: "Ignoring cached config from backend"
      | "Provided CompilationCacheProto contains no longer compatible data"
      | "Failed to load autotune results using"
examples:
  - log: "W0301 10:00:00.000001 100 config_assigner.cc:100] Ignoring cached config from backend CUBLAS for HLO '%dot', because this backend is not registered with the autotuner."
  - log: "W0301 10:00:00.000001 100 kernel_reuse_cache.cc:100] Provided CompilationCacheProto contains no longer compatible data and needs to be regenerated."
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 gpu_compiler.cc:3296] Failed to load autotune results using new format from autotune.textproto: INVALID_ARGUMENT: Failed to parse AutotuneCache proto as textproto: autotune.textproto"
