cause: feature-unsupported
title: A function that XLA compiles uses a variable on another device
explanation: >-
  XLA compiles for one device. TensorFlow keeps int32 variables and lookup tables on the CPU, even in a
  GPU job.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/compiler/jit/variable_info_util.cc
grammar: |
  start: "Trying to access resource" _GAP* "located in device"
ignore_if_survived: true
confidence: likely
alternatives: [bad-config]
check: >-
  If it also fails with XLA off, look for a `tf.device` block that puts the operation on another device than its
  variable, table or iterator.
fixes:
  - text: Turn XLA off, with `jit_compile=False` in `model.compile` or `tf.function`.
  - text: Or keep XLA, and create the variable on the GPU, as int64 if it is int32 now.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Trying to access resource Variable/0 (defined @ train.py:1) located in device /job:localhost/replica:0/task:0/device:CPU:0 from device /job:localhost/replica:0/task:0/device:GPU:0"
