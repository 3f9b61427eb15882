cause: feature-unsupported
title: JAX does not have this operation for this device
explanation: >-
  Some operations, such as several matrix decompositions, are implemented only for the
  CPU.{% if primitive and primitive not in ("schur", "hessenberg", "eig") %} If `{{ primitive }}` comes from
  another package, first see whether that has a build for this device.{% endif %}
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/interpreters/mlir.py
grammar: |
  start: "failed to legalize operation '" ("mhlo." | "stablehlo.")
      | "is only implemented on the CPU backend"
      | "MLIR translation rule for primitive '" primitive "' not found for platform" _accelerator
  primitive: /[^'\s]+/
  _accelerator: "cuda" | "gpu" | "rocm" | "tpu" | "METAL"
supersedes: [mosaic-unsupported]
fixes:
  - text: >-
      Run that step on the CPU: outside `jit`, move its inputs with `jax.device_put(x, jax.devices("cpu")[0])`,
      and inside, call NumPy or SciPy through `jax.pure_callback`. Or run the whole job there, with
      JAX_PLATFORMS=cpu.
examples:
  - log: "jaxlib.xla_extension.XlaRuntimeError: UNKNOWN: train.py:9:0: error: failed to legalize operation 'mhlo.cholesky'"
  # recorded with jax 0.4.30
  - log: "NotImplementedError: Nonsymmetric eigendecomposition is only implemented on the CPU backend."
  # recorded with jax 0.12.1
  - log: "NotImplementedError: MLIR translation rule for primitive 'schur' not found for platform cuda"
  - log: "NotImplementedError: MLIR translation rule for primitive 'nufft2' not found for platform cuda"
    says: If `nufft2` comes from another package
  - log: "NotImplementedError: MLIR translation rule for primitive 'dot_product_attention_fwd' not found for platform cpu"
    matches: false
