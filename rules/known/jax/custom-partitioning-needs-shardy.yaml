cause: bad-config
title: A custom-partitioned function needs the Shardy partitioner, which is off in this job
explanation: GSPMD, the older partitioner, needs an `infer_sharding_from_operands` callback, and it has none.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/custom_partitioning.py
grammar: |
  start: "does not support GSPMD sharding propagation rules"
      | "custom_partitioner: Traceback" _GAP* _NL _GAP* "_infer_sharding_from_operands" _NL "TypeError: 'NoneType' object is not callable"
ignore_if_survived: true
fixes:
  - text: Turn Shardy on, and remove any `jax.config.update` that turns it off.
    env: {JAX_USE_SHARDY_PARTITIONER: "true"}
examples:
  - log: "NotImplementedError: Custom-partitioned function f does not support GSPMD sharding propagation rules."
  # recorded with jax 0.10.2
  - log: |
      F0301 10:00:00.000001 100 custom_partition_callback.cc:183] Check failed: status_or_result.status() is OK (INTERNAL: custom_partitioner: Traceback (most recent call last):
        File "/srv/venv/lib/python3.12/site-packages/jax/_src/custom_partitioning.py", line 214, in _custom_partitioning_infer_sharding_from_operands
      TypeError: 'NoneType' object is not callable)
