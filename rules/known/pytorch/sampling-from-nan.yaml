cause: mixed-precision
title: The model's outputs became NaN or infinite while it was generating
explanation: The usual reason is a model that overflows in float16.
grammar: |
  start: "probability tensor contains either `inf`, `nan`"
confidence: likely
alternatives: [illegal-access]
check: If it also fails in float32, see whether the temperature is 0 or the weights hold NaN.
supersedes: [illegal-access]
fixes:
  - text: >-
      Run the model in bfloat16 in place of float16 (`torch_dtype=torch.bfloat16`). Where bfloat16 is not
      available, run it, or at least its attention, in float32.
  - text: If the temperature is 0 or nearly so, pass `do_sample=False` instead.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: probability tensor contains either `inf`, `nan` or element < 0"
