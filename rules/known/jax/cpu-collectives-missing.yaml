cause: bad-config
title: A job of several processes is running on the CPU, which has no collectives set up
explanation: Either it was meant for the CPU, or JAX could not start its GPUs.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/cpu/cpu_client.cc
grammar: |
  start: "Multiprocess computations aren't implemented on the CPU backend"
ignore_if_survived: true
confidence: likely
grade: generic
alternatives: [cpu-fallback]
check: Print `jax.devices()` in the job.
fixes:
  - text: >-
      For a CPU job, call `jax.config.update("jax_cpu_collectives_implementation", "gloo")` before JAX starts.
      Otherwise set JAX_PLATFORMS=cuda to see why the GPU failed.
examples:
  # recorded with jax 0.4.30
  - log: "jaxlib.xla_extension.XlaRuntimeError: INVALID_ARGUMENT: Multiprocess computations aren't implemented on the CPU backend."
