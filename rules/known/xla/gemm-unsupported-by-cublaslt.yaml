cause: feature-unsupported
title: cuBLASLt cannot do this matrix product
explanation: >-
  It lacks some combinations of dtypes, and before Ampere also complex64 products with over 4,194,240 columns.
  Some AMD GPUs have no hipBLASLt at all. This release of XLA no longer falls back to the older BLAS
  interface.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/transforms/gemm_rewriter.cc
grammar: |
  start: "GEMM is not supported by cublasLt"
fixes:
  - text: Give both operands the same floating-point dtype. Split a very wide complex64 product into several.
  - text: Or go back to the release of the framework with which it worked.
    action: align-versions
examples:
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: INTERNAL: GEMM is not supported by cublasLt and legacy cublas fallback is removed."
