cause: mixed-precision
title: Mixed-precision training was given 16-bit weights to train
explanation: The gradient scaler needs the trainable weights in float32. Frozen ones may stay in float16.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/amp/grad_scaler.py
grammar: |
  start: "Attempting to unscale FP16 gradients"
      | "_amp_foreach_non_finite_check_and_unscale_cuda\" not implemented for 'BFloat16'"
supersedes: [operation-lacks-bfloat16]
fixes:
  - text: >-
      Cast the trainable weights to float32 before creating the optimizer:
      `for p in model.parameters(): p.data = p.data.float() if p.requires_grad else p.data`.
  - text: Or, on an Ampere or later GPU, train in bfloat16, which needs no scaler (`bf16` on, `fp16` off).
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: Attempting to unscale FP16 gradients."
  - log: "RuntimeError: \"_amp_foreach_non_finite_check_and_unscale_cuda\" not implemented for 'BFloat16'"
