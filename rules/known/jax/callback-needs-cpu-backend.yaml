cause: bad-config
title: JAX's callbacks need the CPU backend, which JAX_PLATFORMS leaves out
explanation: "`jax.debug.print` and the other callbacks put their arguments on a CPU device."
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/callback.py
grammar: |
  start: "failed to find a local CPU device to place the inputs on"
fixes:
  - text: Add `cpu` after the accelerator. That stays the default, and the job still fails if it cannot start.
    env: {JAX_PLATFORMS: "{{ stack.platform.id if stack.platform and stack.platform.id in ('tpu', 'rocm') else 'cuda' }},cpu"}
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: jax.debug.callback failed to find a local CPU device to place the inputs on. Make sure \"cpu\" is listed in --jax_platforms or the JAX_PLATFORMS environment variable."
    says: JAX_PLATFORMS=cuda,cpu
