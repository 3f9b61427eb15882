cause: bad-config
title: TensorFlow's operation timeout was set after its first use
explanation: The timeout is fixed once TensorFlow has created a tensor.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/eager/context.py
grammar: |
  start: "Operation timeout cannot be modified after"
ignore_if_survived: true
fixes:
  - text: >-
      Set `operation_timeout_in_ms` right after importing TensorFlow. In a notebook, restart the kernel first.
examples:
  # recorded with tensorflow 2.22.0
  - log: "RuntimeError: Operation timeout cannot be modified after initialization."
