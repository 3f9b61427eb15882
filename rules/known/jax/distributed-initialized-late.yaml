cause: bad-config
title: "`jax.distributed.initialize()` was called after JAX had started"
explanation: >-
  Any computation, or a call such as `jax.devices()`, starts JAX for one process only. An imported module
  that creates an array does so too.
references: [https://github.com/jax-ml/jax/blob/main/docs/multi_process.md]
grammar: |
  start: "must be called before any JAX"
fixes:
  - text: >-
      Call `jax.distributed.initialize()` right after importing JAX, before other imports that use it. In a
      notebook, restart the kernel first.
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: jax.distributed.initialize() must be called before any JAX calls that might initialise the XLA backend."
