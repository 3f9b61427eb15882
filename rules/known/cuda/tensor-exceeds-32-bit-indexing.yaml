cause: feature-unsupported
title: A tensor has too many elements for the kernel's 32-bit indices
explanation: Some kernels handle at most 2^31 elements at once, however much memory the GPU has.
grammar: |
  start: "Expected canUse32BitIndexMath"
      | "must fit into 32-bit index math"
      | "checked narrowing failed"
      | "only supports output tensors with less than INT_MAX elements"
confidence: likely
alternatives: [arch-unsupported]
check: Run it with a much smaller input. If that works, the size is the cause.
fixes:
  - text: Split the call into smaller batches or tiles, each under 2^31 elements.
examples:
  - log: "RuntimeError: Expected canUse32BitIndexMath(input) && canUse32BitIndexMath(output) to be true, but got false."
  - log: "RuntimeError: input tensor must fit into 32-bit index math"
  - log: "2024-03-01 10:00:00.000001: F tensorflow/stream_executor/cuda/cuda_dnn.cc:88] Check failed: narrow == wide (-2147483648 vs. 2147483648)checked narrowing failed; values not equal post-conversion"
  - log: "RuntimeError: upsample_nearest_nhwc only supports output tensors with less than INT_MAX elements"
