cause: slow-compile
title: XLA cannot use its autotuning cache
explanation: >-
  It could not read or write an entry, so it tunes those operations again in each run. That only costs
  start-up time.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/autotuner/legacy_cache.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/autotuner/tiered_cache.cc
grammar: |
  start: "Failed to lookup autotune cache"
      | "Failed to insert autotune cache"
      | "Failed to read from primary cache"
      | "Failed to create directory for autotune cache"
severity: warning
fixes:
  - text: >-
      Point `--xla_gpu_per_fusion_autotune_cache_dir`{% if stack.may_run("jax") %} or
      JAX_COMPILATION_CACHE_DIR{% endif %} to a new folder that every process can write and that has free
      space.
    action: fix-path
examples:
  - log: "E0301 10:00:00.000001 100 legacy_cache.cc:100] Failed to lookup autotune cache: PERMISSION_DENIED"
  - log: "E0301 10:00:00.000001 100 legacy_cache.cc:100] Failed to insert autotune cache: PERMISSION_DENIED"
  - log: "W0301 10:00:00.000001 100 tiered_cache.cc:100] Failed to read from primary cache: PERMISSION_DENIED"
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 directory_store.cc:83] Failed to create directory for autotune cache: /data/cache/4882ef514d13f9de: FAILED_PRECONDITION: /data is not a directory"
