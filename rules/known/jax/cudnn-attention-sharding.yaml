cause: sharding-error
title: cuDNN attention cannot run with this sharding
explanation: >-
  Each device needs whole sequences and whole heads. Only the batch and the number of heads can be split, in
  the same way for the query, key, value and bias.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/cudnn/fused_attention_stablehlo.py
grammar: |
  start: "Query, key and value should have same sharding"
      | "Sharding on sequence dim is not allowed"
      | "Sharding on head dim is not allowed"
      | "Query and bias should have same sharding"
      | "Sharding on bias sequence dim is not allowed"
fixes:
  - text: >-
      Constrain the inputs to one sharding over the batch and the heads, with
      `jax.lax.with_sharding_constraint`. To split the sequence, use `implementation="xla"`.
examples:
  - log: "ValueError: Query, key and value should have same sharding."
  # recorded with jax 0.12.1
  - log: "ValueError: Sharding on sequence dim is not allowed."
  - log: "ValueError: Sharding on head dim is not allowed."
  - log: "ValueError: Query and bias should have same sharding on batch and num_head dim."
  - log: "ValueError: Sharding on bias sequence dim is not allowed."
