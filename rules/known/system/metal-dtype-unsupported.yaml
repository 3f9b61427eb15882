cause: feature-unsupported
title: JAX's Metal plugin does not support a dtype that the job uses
explanation: jax-metal has no float64 and no complex dtypes.
references:
  - https://github.com/jax-ml/jax/issues/16416
  - https://github.com/jax-ml/jax/issues/20938
grammar: |
  start: "One or more function input/output data types are not supported"
supersedes: [jax-operation-unsupported, mosaic-unsupported]
fixes:
  - text: >-
      Use float32 and leave `jax_enable_x64` off. Run complex arithmetic on the CPU, under `with
      jax.default_device(jax.devices("cpu")[0]):`.
examples:
  - log: "jaxlib.xla_extension.XlaRuntimeError: UNKNOWN: <unknown>:0: error: 'func.func' op One or more function input/output data types are not supported."
