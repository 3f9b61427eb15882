cause: feature-unsupported
title: cuDNN attention does not support these sequence lengths or this head size
explanation: >-
  Training with a bias or a mask needs even lengths, and older releases also give this message for a head size
  that is over 128 or no multiple of 8. In float8, training needs lengths that are multiples of 128 and a head
  size of 128, and inference a head size that is a multiple of 16, up to 256.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/cudnn/fused_attention_stablehlo.py
grammar: |
  start: "Unsupported sequence length Q"
fixes:
  - text: >-
      Pad the sequences to such a length, and mask the padding. For another head size, use
      `implementation="xla"`, in bfloat16.
examples:
  # recorded with jax 0.12.1
  - log: "NotImplementedError: Unsupported sequence length Q 63, KV 63."
