cause: feature-unsupported
title: cuDNN has no convolution for this dtype or form
explanation: >-
  XLA leaves convolutions on the GPU to cuDNN. For integers, that has only forward convolutions of int8
  inputs, with int8 or float32 results.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/transforms/cudnn_fused_conv_rewriter.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/transforms/conv_kind_assignment.cc
grammar: |
  start: "Can't lower one or more integer convolutions"
      | "Convolutions must have floating-point or integral operands"
fixes:
  - text: >-
      Cast an integer or boolean input and kernel to float32, and the result back. Integer sums stay exact up to
      2**24 at the highest precision setting. For complex numbers, convolve the real and imaginary parts
      separately and combine the four results.
examples:
  # recorded with jax 0.12.1
  - log: "Can't lower one or more integer convolutions to idioms supported by CuDNN."
  - log: "jax.errors.JaxRuntimeError: UNIMPLEMENTED: Convolutions must have floating-point or integral operands/outputs, but got convolution with type PRED"
