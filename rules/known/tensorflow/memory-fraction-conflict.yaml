cause: bad-config
title: A memory fraction cannot be combined with virtual devices
explanation: Virtual devices have memory limits of their own.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/common_runtime/gpu/gpu_device.cc
grammar: |
  start: "per_process_gpu_memory_fraction when virtual_devices"
fixes:
  - text: Remove `per_process_gpu_memory_fraction`, and size each virtual device with its memory limit.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: It's invalid to set per_process_gpu_memory_fraction when virtual_devices is set."
