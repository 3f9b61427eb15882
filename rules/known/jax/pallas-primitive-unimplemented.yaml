cause: feature-unsupported
title: Pallas cannot compile an operation of this kernel
explanation: Only some of JAX's operations may be used inside a Pallas kernel. The message names this one.
references: [https://github.com/jax-ml/jax/blob/main/jax/_src/pallas/mosaic/lowering.py]
grammar: |
  start: "Unimplemented primitive in Pallas"
fixes:
  - text: >-
      Rewrite that operation, move it out of the kernel, or use the implementation without a kernel. A newer
      JAX may support it.
examples:
  # recorded with jax 0.10.2
  - log: "NotImplementedError: Unimplemented primitive in Pallas Triton lowering: sort."
  - log: "NotImplementedError: Unimplemented primitive in Pallas Mosaic GPU lowering: sort for lowering semantics LoweringSemantics.Lane."
