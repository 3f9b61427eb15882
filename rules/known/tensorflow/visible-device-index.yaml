cause: invalid-device
title: The list of visible GPUs names one that does not exist
explanation: TensorFlow counts from 0 among the GPUs that CUDA_VISIBLE_DEVICES leaves visible.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/eager/context.py
grammar: |
  start: "Invalid visible device index:"
fixes:
  - text: >-
      Use only numbers below `len(tf.config.list_physical_devices('GPU'))` in `visible_device_list`. With
      one GPU for each process, that is 0.
examples:
  # recorded with tensorflow 2.22.0
  - log: "ValueError: Invalid visible device index: 3"
