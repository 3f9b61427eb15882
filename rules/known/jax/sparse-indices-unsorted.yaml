cause: slow-execution
title: A sparse operation cannot use cuSPARSE, because its indices are not marked as sorted
explanation: JAX uses its general implementation, which gives the same result and can be slower.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/experimental/sparse/bcoo.py
grammar: |
  start: "GPU lowering requires matrices with sorted"
severity: info
fixes:
  - text: Sort the matrix once when you build it, with the method that the warning names.
examples:
  # recorded with jax 0.10.2
  - log: "coo.py:471: CuSparseEfficiencyWarning: coo_matvec GPU lowering requires matrices with sorted rows or sorted cols."
