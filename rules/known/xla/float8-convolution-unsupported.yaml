cause: feature-unsupported
title: XLA cannot run this float8 convolution
explanation: >-
  It needs an NVIDIA GPU of compute capability 9.0 (Hopper) or later, or 8.9 in recent releases with cuDNN 9.8 or later, and the
  types `float8_e4m3fn` or `float8_e5m2`.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/transforms/conv_kind_assignment.cc
grammar: |
  start: "FP8 convolutions are only supported on CUDA GPUs"
      | "The only FP8 types supported in convolutions"
supersedes: [float8-unsupported]
fixes:
  - text: Cast the convolution's input and kernel to bfloat16 or float16.
examples:
  # recorded with jax 0.10.2
  - log: "jax.errors.JaxRuntimeError: UNIMPLEMENTED: FP8 convolutions are only supported on CUDA GPUs with compute capability at least 8.9, but got FP8 convolution on GPU with compute capability 8.0: %conv_general_dilated.1 = f8e4m3fn[1,1,8,8]{3,2,1,0} convolution(%a.1, %slice.1), window={size=3x3 pad=1_1x1_1}, dim_labels=bf01_oi01->bf01"
  - log: "jax.errors.JaxRuntimeError: UNIMPLEMENTED: The only FP8 types supported in convolutions are f8e5m2 and f8e4m3, but got convolution with FP8 type F8E4M3FNUZ"
