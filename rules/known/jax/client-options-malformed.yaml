cause: bad-config
title: "`jax_pjrt_client_create_options` is malformed"
explanation: Each option needs exactly one colon.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/xla_bridge.py
grammar: |
  start: "separators for option in jax_pjrt_client_create_options"
supersedes: [cpu-fallback]
fixes:
  - text: Write it as `key:value;key:value`.
    action: set-env
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: Multiple ':' separators for option in jax_pjrt_client_create_options: 'a=b'. Should be in format 'key:value'"
