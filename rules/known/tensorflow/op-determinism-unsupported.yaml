cause: feature-unsupported
title: A TensorFlow operation has no deterministic GPU implementation
explanation: Op determinism is on, so TensorFlow refuses to run that operation on the GPU.
grammar: |
  start: "Deterministic GPU implementation of"
      | "Determinism is not yet supported"
ignore_if_survived: true
fixes:
  - text: >-
      Run that operation under `tf.device("CPU")`, or turn determinism off: remove `enable_op_determinism()`
      and TF_DETERMINISTIC_OPS.
  - text: Or upgrade TensorFlow. Newer releases have more deterministic operations.
    action: align-versions
examples:
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: Deterministic GPU implementation of unsorted segment reduction op not available."
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: A deterministic GPU implementation of ResizeNearestNeighborGrad is not currently available."
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: Determinism is not yet supported in GPU implementation of Scatter ops with ref inputs."
