cause: package-mismatch
title: A custom-partitioned function lacks the rule that this partitioner needs
explanation: >-
  Shardy, the default since JAX 0.7, needs a `sharding_rule`. This function has only the propagation callbacks
  of GSPMD, the older partitioner.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/custom_partitioning.py
grammar: |
  start: "Shardy is used, but sharding propagation callbacks instead of"
ignore_if_survived: true
fixes:
  - text: >-
      Upgrade the library that defines the function, or give its `def_partition` a `sharding_rule`, and leave
      Shardy on.
    action: align-versions
examples:
  # recorded with jax 0.12.1
  - log: "NotImplementedError: Shardy is used, but sharding propagation callbacks instead of sharding_rule are provided. Need to provide sharding_rule to migrate to Shardy."
