cause: mixed-precision
title: The checkpoint has no state for the GradScaler
explanation: "It was saved by a run whose scaler was disabled: one in float32 or bfloat16, or on the CPU."
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/amp/grad_scaler.py]
grammar: |
  start: "The source state dict is empty, possibly because it was saved from a disabled"
fixes:
  - text: >-
      Skip `scaler.load_state_dict` when the saved state is empty. The scaler then starts from its default
      scale, and may skip a few steps.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: The source state dict is empty, possibly because it was saved from a disabled instance of GradScaler."
