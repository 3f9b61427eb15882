cause: feature-unsupported
title: bfloat16 is not supported on this Apple GPU
explanation: PyTorch's MPS backend supports bfloat16 only with a recent PyTorch, on macOS 14 or later.
grammar: |
  start: "BFloat16 is not supported on MPS"
      | "Trying to convert BFloat16 to the MPS backend"
fixes:
  - text: >-
      Use float16, or float32 if that overflows. Change the dtype that the model is loaded or trained with.
  - text: Or upgrade PyTorch and macOS.
    action: align-versions
examples:
  - log: "TypeError: BFloat16 is not supported on MPS"
  - log: "TypeError: Trying to convert BFloat16 to the MPS backend but it does not have support for that dtype."
