cause: bad-config
title: Two variables give `torch.load` opposite orders
explanation: TORCH_FORCE_WEIGHTS_ONLY_LOAD and TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD are both set.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/serialization.py]
grammar: |
  start: "Only one of `TORCH_FORCE_WEIGHTS_ONLY_LOAD`"
fixes:
  - text: Keep the safe one. Unset the other instead only if you trust every file that the job loads.
    env: {TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD: null}
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Only one of `TORCH_FORCE_WEIGHTS_ONLY_LOAD` or `TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD` should be set, but both were set."
