cause: feature-unsupported
title: A PyTorch operation does not support float16 on this device
explanation: >-
  Many operations have no float16 kernel for the CPU, so this often means that a half-precision model is on
  the CPU by mistake.
grammar: |
  start: "not implemented for 'Half'"
      | "not implemented for 'ComplexHalf'"
      | "Unsupported XLA type"
fixes:
  - text: >-
      If the model was meant to be on the GPU, check that it is there. Otherwise use float32 for that
      operation, or bfloat16 where the device has it.
examples:
  - log: "RuntimeError: \"LayerNormKernelImpl\" not implemented for 'Half'"
  - log: "RuntimeError: \"abs_cuda\" not implemented for 'ComplexHalf'"
  - log: "RuntimeError: torch_xla/csrc/tensor_util.cpp:1132 : Unsupported XLA type 10"
