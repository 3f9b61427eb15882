cause: feature-unsupported
title: This build of TensorFlow has no NCCL
explanation: >-
  `MirroredStrategy` sums gradients with NCCL by default, which exists only on Linux. The GPUs themselves
  were found.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/cross_device_ops.py
  - https://github.com/tensorflow/tensorflow/issues/21470
grammar: |
  start: "was registered to support Op 'Nccl" (_GAP | _NL)* "Registered devices: [CPU, GPU"
supersedes: [cpu-fallback, cpu-only-build]
fixes:
  - text: >-
      Create the strategy with `cross_device_ops=tf.distribute.ReductionToOneDevice()`. Avoid
      `HierarchicalCopyAllReduce` with an odd number of GPUs: it leaves the last one's gradients out of the sum.
examples:
  - log: |
      tensorflow.python.framework.errors_impl.InvalidArgumentError: No OpKernel was registered to support Op 'NcclAllReduce' used by {{node NcclAllReduce}} with these attrs: [reduction="sum", num_devices=2]
      Registered devices: [CPU, GPU]
