cause: mixed-precision
title: Autocast was turned off, because it does not support that dtype on this device
explanation: >-
  The code inside runs in its tensors' own dtypes. That is as intended if the program asked for float32.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/amp/autocast_mode.py]
grammar: |
  start: "autocast, but the target dtype is not supported"
severity: info
fixes:
  - text: >-
      For mixed precision, pass one of the dtypes that the message lists. For float32, pass `enabled=False`.
examples:
  # recorded with torch 2.13.0
  - log: "train.py:1: UserWarning: In CPU autocast, but the target dtype is not supported. Disabling autocast."
