cause: mixed-precision
title: A bfloat16 tensor cannot be converted to a NumPy array
explanation: NumPy has no bfloat16. A model that runs in bfloat16, or under autocast, returns such tensors.
grammar: |
  start: "Got unsupported ScalarType BFloat16"
ignore_if_survived: true
fixes:
  - text: Call `.float()` on the tensor before it goes to NumPy, as in `tensor.float().numpy()`. That keeps every value.
examples:
  # recorded with torch 2.13.0
  - log: "TypeError: Got unsupported ScalarType BFloat16"
