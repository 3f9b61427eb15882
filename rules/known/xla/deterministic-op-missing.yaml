cause: feature-unsupported
title: XLA has no deterministic version of an operation
explanation: >-
  Determinism was requested, by `--xla_gpu_deterministic_ops`, `--xla_gpu_exclude_nondeterministic_ops` or
  TensorFlow's op determinism. The usual operations are a scatter and the gradient of max pooling.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/thunk_emitter.cc
  - https://github.com/openxla/xla/blob/79fd5733f99b3c0948d7202bc1bbe1ee3980da5c/xla/service/gpu/ir_emitter_unnested.cc
grammar: |
  start: "does not have a deterministic implementation, but run-to-run determinism is required"
fixes:
  - text: >-
      Replace the operation that the message names, or upgrade the framework: recent releases have
      deterministic forms of both.
  - text: Or turn determinism off, if results may differ slightly between runs.
    action: set-env
examples:
  # recorded with jax 0.4.30
  - log: "jaxlib.xla_extension.XlaRuntimeError: UNIMPLEMENTED: HLO instruction select-and-scatter.14.0 does not have a deterministic implementation, but run-to-run determinism is required by --xla_gpu_deterministic_ops or --xla_gpu_exclude_nondeterministic_ops."
