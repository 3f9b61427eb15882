cause: bad-config
title: A saved random state is not a CPU tensor of bytes
explanation: >-
  `set_rng_state` takes only that, even for a GPU's generator. Usually `torch.load(map_location="cuda")` has moved
  it with the weights.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/aten/src/ATen/core/Generator.h]
grammar: |
  start: "RNG state must be a torch.ByteTensor"
fixes:
  - text: Call `.cpu()` on the state before restoring it, or load the checkpoint with `map_location="cpu"`.
  - text: If it is already on the CPU, it was converted to another dtype. Restore that with `.to(torch.uint8)`.
examples:
  # recorded with torch 2.13.0
  - log: "TypeError: RNG state must be a torch.ByteTensor"
