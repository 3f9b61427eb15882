cause: feature-unsupported
title: PyTorch has no float8 kernel for this operation
explanation: >-
  Only a few operations take float8, on any GPU. Most arithmetic needs a wider type.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/headeronly/core/Dispatch.h
grammar: |
  start: "not implemented for 'Float8"
ignore_if_survived: true
fixes:
  - text: >-
      Use the model's float16 or bfloat16 weights, or cast the tensor to one of those types before the
      operation.
examples:
  - log: "RuntimeError: \"mul_cuda\" not implemented for 'Float8_e4m3fn'"
