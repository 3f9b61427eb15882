cause: invalid-device
title: The session's virtual devices do not match its GPUs
explanation: >-
  `gpu_options.experimental.virtual_devices` needs exactly one entry for each GPU that TensorFlow can use.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/common_runtime/gpu/gpu_device.cc
grammar: |
  start: "Not enough GPUs to create virtual devices"
      | "number of elements in the virtual_devices list"
fixes:
  - text: >-
      Build the list from `tf.config.list_physical_devices('GPU')`, with one entry for each. If that shows
      too few GPUs, check CUDA_VISIBLE_DEVICES.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.UnknownError: Not enough GPUs to create virtual devices. num_gpus_to_use: 2 #virtual_devices: 3"
  - log: "tensorflow.python.framework.errors_impl.UnknownError: The number of valid GPUs doesn't match the number of elements in the virtual_devices list. #valid GPUs: 2 virtual_devices.size(): 1"
