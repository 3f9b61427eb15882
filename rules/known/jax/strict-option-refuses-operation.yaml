cause: program-error
title: One of JAX's strict options forbids this operation
explanation: >-
  The message names the option. It is off by default, so the program or its environment turned it on.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/dtypes.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/random/core.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/lax/lax.py
grammar: |
  start: "when jax_numpy_dtype_promotion=strict"
      | "Legacy uint32 key array passed as key"
      | "allowed when jax_allow_f16_reductions=False"
ignore_if_survived: true
fixes:
  - text: >-
      Do what the option demands: cast both operands to one dtype with `astype`, make keys with
      `jax.random.key`, or sum in float32.
  - text: >-
      Or restore its default: `jax_numpy_dtype_promotion="standard"`, `jax_legacy_prng_key="allow"` or
      `jax_allow_f16_reductions=True`.
examples:
  # recorded with jax 0.12.1
  - log: "jax.dtypes.TypePromotionError: Input dtypes ('float32', 'int32') have no available implicit dtype promotion path when jax_numpy_dtype_promotion=strict."
  # recorded with jax 0.12.1
  - log: "ValueError: Legacy uint32 key array passed as key to jax.random function. Please create keys using jax.random.key(). If use of a raw key array was intended, set jax_legacy_prng_key=\"allow\"."
  # recorded with jax 0.12.1
  - log: "ValueError: reduce_sum on operand bf16[8] is not allowed when jax_allow_f16_reductions=False."
