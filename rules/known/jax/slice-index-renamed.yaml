cause: bad-config
title: JAX renamed the slice index to the partition index
explanation: The old name still works in this release.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/distributed.py
grammar: |
  start: "JAX_SLICE_INDEX has been deprecated"
      | "`slice_index` has been deprecated"
severity: info
fixes:
  - text: Use JAX_PARTITION_INDEX or `partition_index`, with the same value.
    action: set-env
examples:
  - log: "DeprecationWarning: JAX_SLICE_INDEX has been deprecated. Please use JAX_PARTITION_INDEX instead."
  # recorded with jax 0.10.2
  - log: "distributed.py:327: DeprecationWarning: `slice_index` has been deprecated. Please use `partition_index` instead."
