cause: feature-unsupported
title: Pallas on Triton needs blocks whose sizes are powers of 2
explanation: That holds for every array that the kernel loads, stores or computes.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/pallas/triton/lowering.py
grammar: |
  start: "The Pallas Triton lowering currently requires that all"
fixes:
  - text: Round the block shape up to a power of 2, and pad the array or mask the loads and stores.
examples:
  # recorded with jax 0.10.2
  - log: "ValueError: The Pallas Triton lowering currently requires that all operations have array arguments and results whose size is a power of 2."
