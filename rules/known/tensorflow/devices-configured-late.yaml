cause: bad-config
title: TensorFlow's devices were configured after their first use
explanation: >-
  Visible devices, memory growth and memory limits are fixed once TensorFlow has created a tensor or a
  session.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/eager/context.py
grammar: |
  start: "devices cannot be modified after being initialized"
      | "TensorFlow device (GPU:" _INT ") is being mapped to multiple"
fixes:
  - text: >-
      Make the call right after importing TensorFlow, before anything uses a device, and give every session
      the same `visible_device_list`. In a notebook, restart the kernel first.
examples:
  # recorded with tensorflow 2.22.0
  - log: "RuntimeError: Physical devices cannot be modified after being initialized"
  # recorded with tensorflow 2.22.0
  - log: "RuntimeError: Visible devices cannot be modified after being initialized"
  - log: "tensorflow.python.framework.errors_impl.AlreadyExistsError: TensorFlow device (GPU:0) is being mapped to multiple CUDA devices (1 now, and 0 previously), which is not supported."
