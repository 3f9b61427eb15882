cause: feature-unsupported
title: A TensorFlow operation has no deterministic GPU implementation
explanation: Op determinism is on, so TensorFlow refuses to run that operation on the GPU.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/kernels/segment_reduction_ops_impl.h
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/kernels/scatter_op.cc
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/kernels/xent_op.cc
grammar: |
  start: "Deterministic GPU implementation of"
      | "Determinism is not yet supported"
      | "would have been executed is not deterministic"
ignore_if_survived: true
fixes:
  - text: >-
      Run that operation under `tf.device("CPU")`, together with `tape.gradient` if it fails in the backward
      pass. Or turn determinism off: remove `enable_op_determinism()` and TF_DETERMINISTIC_OPS.
  - text: Or upgrade TensorFlow. Newer releases have more deterministic operations.
    action: align-versions
examples:
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: Deterministic GPU implementation of unsorted segment reduction op not available."
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: A deterministic GPU implementation of ResizeNearestNeighborGrad is not currently available."
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: Determinism is not yet supported in GPU implementation of Scatter ops with ref inputs."
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: The GPU implementation of SoftmaxCrossEntropyWithLogits that would have been executed is not deterministic."
