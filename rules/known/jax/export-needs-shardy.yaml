cause: bad-config
title: The function was exported with the Shardy partitioner, which is off in this job
explanation: Its shardings are stored in Shardy's form.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/export/_export.py
grammar: |
  start: "The function was exported with shardy enabled"
ignore_if_survived: true
fixes:
  - text: Turn Shardy on.
    env: {JAX_USE_SHARDY_PARTITIONER: "true"}
examples:
  # recorded with jax 0.10.2
  - log: "ValueError: The function was exported with shardy enabled but you are calling it with Shardy disabled. Please enable Shardy using `--jax_use_shardy_partitioner=True`."
