cause: feature-unsupported
title: JAX does not have this operation for this device
explanation: Some operations, such as several matrix decompositions, are implemented only for the CPU.
grammar: |
  start: "failed to legalize operation '" ("mhlo." | "stablehlo.")
      | "is only implemented on the CPU backend"
      | "Error: MLIR pass manager failed"
      | "MLIR translation rule for primitive" _GAP* "not found for platform"
supersedes: [mosaic-unsupported]
fixes:
  - text: >-
      Run that step on the CPU, with `jax.default_device(jax.devices("cpu")[0])` or `jax.pure_callback`. Or
      run the whole job there, with JAX_PLATFORMS=cpu.
examples:
  - log: "jaxlib.xla_extension.XlaRuntimeError: UNKNOWN: train.py:9:0: error: failed to legalize operation 'mhlo.cholesky'"
  - log: "NotImplementedError: Nonsymmetric eigendecomposition is only implemented on the CPU backend"
  - log: "MPSGraphExecutable.mm:1650: failed assertion `Error: MLIR pass manager failed'"
  - log: "NotImplementedError: MLIR translation rule for primitive 'schur' not found for platform cuda"
