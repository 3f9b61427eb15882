cause: mixed-precision
title: The gradients kept overflowing in float16
explanation: The loss scale was halved after each overflow, until it could go no lower.
grammar: |
  start: "Current loss scale already at minimum" | "Minimum loss scale reached"
fixes:
  - text: Train in bfloat16 in place of float16 (`bf16` on, `fp16` off).
    when: {capability: ">=8.0"}
  - text: Train in float32, or lower the learning rate.
examples:
  - log: "Exception: Current loss scale already at minimum - cannot decrease scale anymore. Exiting run."
  - log: "FloatingPointError: Minimum loss scale reached (0.0001). Your loss is probably exploding."
