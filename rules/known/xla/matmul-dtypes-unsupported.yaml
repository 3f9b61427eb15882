cause: feature-unsupported
title: cuBLAS does not support the dtypes of this matrix product
explanation: >-
  It accepts only certain combinations of input and output dtypes, and few that involve integers or
  float8.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/stream_executor/cuda/cuda_blas.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/stream_executor/cuda/cuda_blas_lt.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/stream_executor/gpu/gpu_blas_lt.cc
grammar: |
  start: "Unsupported datatype for GEMM"
      | "Unsupported type combination for GEMM"
      | "Unexpected operand types for cublaslt"
      | "AsBlasDataType: unsupported type"
      | "GetBlasComputationType: unsupported type"
      | "Unexpected GEMM dtype:"
fixes:
  - text: >-
      Cast both operands to the same dtype, float32 or bfloat16, and leave the output in that dtype or
      float32.
examples:
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Unsupported datatype for GEMM: 6"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Unsupported type combination for GEMM: kInt8 and kHalf"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Unexpected operand types for cublaslt matmul"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: AsBlasDataType: unsupported type: S16"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: GetBlasComputationType: unsupported type"
  # recorded with jax 0.4.30
  - log: "jaxlib.xla_extension.XlaRuntimeError: INTERNAL: Unexpected GEMM dtype: s8 s8 bf16"
