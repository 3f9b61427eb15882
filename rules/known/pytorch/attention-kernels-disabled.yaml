cause: bad-config
title: The program has turned off every attention kernel that could run this call
explanation: "`sdpa_kernel` and the `torch.backends.cuda.enable_*_sdp` switches limit PyTorch's choice."
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/aten/src/ATen/native/transformers/attention.cpp
grammar: |
  start: "No viable backend for scaled_dot_product_attention"
fixes:
  - text: >-
      Remove the `sdpa_kernel` block or add `SDPBackend.MATH` to it, and remove any call to
      `enable_math_sdp(False)`.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: No viable backend for scaled_dot_product_attention was found. This is likely due to turning off both the math kernel and the fused kernels."
