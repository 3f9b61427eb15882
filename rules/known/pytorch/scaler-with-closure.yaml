cause: mixed-precision
title: GradScaler cannot step an optimizer that takes a closure
explanation: >-
  Optimizers such as LBFGS evaluate the loss several times in a step, which loss scaling does not support.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/amp/grad_scaler.py]
grammar: |
  start: "Closure use is not currently supported if GradScaler"
fixes:
  - text: Train in float32, or in bfloat16 on a GPU that has it, with `GradScaler(enabled=False)`.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Closure use is not currently supported if GradScaler is enabled."
