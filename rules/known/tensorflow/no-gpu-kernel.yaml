cause: feature-unsupported
title: An operation that is pinned to the GPU has no GPU kernel
explanation: The program placed it on the GPU with `tf.device`, and TensorFlow can run it only on the CPU.
grammar: |
  start: "because no supported kernel for GPU devices is available"
ignore_if_survived: true
fixes:
  - text: >-
      Let it fall back to the CPU, with `tf.config.set_soft_device_placement(True)` or
      `allow_soft_placement=True`.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Cannot assign a device for operation AsString: Could not satisfy explicit device specification '/device:GPU:0' because no supported kernel for GPU devices is available."
