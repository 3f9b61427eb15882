cause: feature-unsupported
title: cuDNN attention supports only a sliding window that looks back
explanation: The window's right side must be 0 unless the mask is causal.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/nn/functions.py
grammar: |
  start: "cuDNN doesn't support right window"
fixes:
  - text: Use `implementation="xla"` for a window on both sides.
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: cuDNN doesn't support right window: 4 when causal mask is not used."
