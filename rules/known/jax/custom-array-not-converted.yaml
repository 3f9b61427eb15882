cause: package-mismatch
title: JAX no longer converts objects with `__jax_array__` at a jit boundary
explanation: The code was written for an older release, which did.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/core.py
grammar: |
  start: "Triggering __jax_array__() during abstractification"
ignore_if_survived: true
fixes:
  - text: >-
      Convert the object with `jnp.asarray(x)` before the call, or register its class as a pytree. If a
      library makes the call, upgrade that.
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: Triggering __jax_array__() during abstractification is no longer supported."
