cause: feature-unsupported
title: cuDNN attention with different head sizes for query and value needs Hopper and cuDNN 9.10
explanation: >-
  JAX treats that as multi-head latent attention (MLA). This job lacks compute capability 9.0, or that cuDNN.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/cudnn/fused_attention_stablehlo.py
grammar: |
  start: "mla requires cudnn version"
fixes:
  - text: >-
      Pad the value's heads with zeros to the query's size, and cut the result back. Or compute this attention
      without cuDNN.
  - text: On a Hopper GPU or later, upgrading cuDNN is enough.
    install: ["nvidia-cudnn-cu12>=9.10.1"]
    when: {capability: ">=9.0"}
examples:
  # recorded with jax 0.12.1
  - log: "NotImplementedError: mla requires cudnn version >= 9.10 and at least hopper arch."
