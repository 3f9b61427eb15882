cause: feature-unsupported
title: TensorFlow's all-reduce does not support this dtype on the GPU
explanation: The message names it.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/common_runtime/base_collective_executor.cc
grammar: |
  start: "Collective all-reduce does not support datatype"
supersedes: [collective-aborted]
fixes:
  - text: "Cast the value before reducing it: int32 to int64, and bfloat16 to float32."
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InternalError: Collective ops is aborted by: Collective all-reduce does not support datatype DT_INT32 on DEVICE_GPU"
