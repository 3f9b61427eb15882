cause: feature-unsupported
title: XLA needs an upper bound on a loop's iterations
explanation: >-
  It allocates the `TensorArray`s of a loop, and the values that its gradient needs, before the loop runs.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/compiler/tf2xla/kernels/tensor_list_ops.cc
grammar: |
  start: "XLA compilation requires a fixed"
ignore_if_survived: true
fixes:
  - text: >-
      Pass `maximum_iterations` to `tf.while_loop`, and give each `TensorArray` a fixed `size`. Make the bound
      at least as large as the longest run, because the loop stops there without an error.
  - text: Or turn XLA off, with `jit_compile=False` in `model.compile` or `tf.function`.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: XLA compilation requires a fixed tensor list size. Set the max number of elements."
