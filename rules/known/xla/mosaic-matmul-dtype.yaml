cause: feature-unsupported
title: The TPU's matrix unit does not support a dtype in this kernel
explanation: >-
  Mosaic, which compiles Pallas kernels, refused a matrix product. Each TPU generation supports different
  low-precision dtypes.
references: [https://github.com/openxla/xla/blob/main/docs/errors/error_2001.md]
grammar: |
  start: _mosaic_failed _GAP* _bad_dtype
      | "CompileTimeMosaicUnsupportedRhsType"
  _mosaic_failed: "Mosaic failed to compile TPU kernel:" | "Failed to compile a Mosaic module:"
  _bad_dtype: "Unsupported input data type in matrix" | "Bad lhs type" | "Bad rhs type" | "Unsupported matmul"
supersedes: [mosaic-unsupported]
fixes:
  - text: Cast both operands of the product to bfloat16 or float32 inside the kernel.
examples:
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Mosaic failed to compile TPU kernel: Unsupported matmul RHS type on target: 'vector<256x256xi8>'"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: E2001: CompileTimeMosaicUnsupportedRhsType:"
