cause: bad-config
title: "`jax.distributed.initialize()` was called twice"
explanation: A library may have called it already, or a notebook cell was run again.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/distributed.py
grammar: |
  start: "distributed.initialize should only be called once"
      | "Preemption sync manager should only be initialized once"
fixes:
  - text: >-
      Keep one call, or guard yours with `if not jax.distributed.is_initialized():` in releases that have it.
      In a notebook, restart the kernel.
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: distributed.initialize should only be called once."
  - log: "RuntimeError: Preemption sync manager should only be initialized once."
