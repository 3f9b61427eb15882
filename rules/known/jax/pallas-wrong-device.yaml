cause: feature-unsupported
title: A Pallas kernel was written for another kind of device
explanation: >-
  Pallas kernels are specific to TPUs or to GPUs. Splash attention, for example, runs only on TPUs.
references:
  - https://github.com/jax-ml/jax/blob/main/jax/_src/pallas/pallas_call.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/pallas/triton/lowering.py
grammar: |
  start: "not implemented in the Triton backend"
      | "Only interpret mode is supported on CPU backend"
      | "Unimplemented primitive in Pallas GPU lowering: dma_"
supersedes: [pallas-primitive-unimplemented]
fixes:
  - text: >-
      Run on the device that the kernel was written for, which for splash attention is a TPU. On any other, set
      the model's attention option to an implementation that has no Pallas kernel.
  - text: For a Mosaic GPU kernel, select that backend with its `compiler_params`.
  - text: Or pass `interpret=True` to `pallas_call`, which runs a kernel anywhere, slowly.
examples:
  - log: "NotImplementedError: scalar prefetch not implemented in the Triton backend"
  # recorded with jax 0.12.1
  - log: "ValueError: Only interpret mode is supported on CPU backend."
  - log: "NotImplementedError: Unimplemented primitive in Pallas GPU lowering: dma_start. Please file an issue on https://github.com/jax-ml/jax/issues."
