cause: stale-executable
title: XLA cannot read its saved autotuning results
explanation: >-
  They were written by another release or are damaged, as after two jobs wrote one file. XLA can measure them
  again.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/autotuning/autotuner_cache.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/autotuner/in_memory_store.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/autotuner/directory_store.cc
grammar: |
  start: "Version mismatch in autotune results"
      | "Failed to parse autotune result"
      | "Failed to parse autotune results"
      // As a warning, this only means that the file has the older format, which XLA tries next.
      | "Error: INVALID_ARGUMENT: Failed to parse AutotuneCache proto"
      | "Failed to parse cache entry from file"
      | "Duplicate autotuning result for"
survivable: true
fixes:
  - text: >-
      Use a new, empty place for them: remove `--xla_gpu_load_autotune_results_from` from XLA_FLAGS, and point
      any `--xla_gpu_per_fusion_autotune_cache_dir`{% if stack.may_run("jax") %} or
      JAX_COMPILATION_CACHE_DIR{% endif %} to a new folder.
    action: fix-path
examples:
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Version mismatch in autotune results. Expected 3 but was 2"
  - log: "E0301 10:00:00.000001 100 autotuner_cache.cc:100] Failed to parse autotune result from file: /cache/1f.textproto with content:"
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Failed to parse autotune results string."
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 gpu_compiler.cc:3296] Failed to load autotune results using new format from autotune.textproto: INVALID_ARGUMENT: Failed to parse AutotuneCache proto as textproto: autotune.textproto"
    matches: false
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Failed to parse AutotuneCache proto (binary or textproto)."
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Failed to parse cache entry from file: /cache/1f.pb"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Duplicate autotuning result for sm_9.0"
