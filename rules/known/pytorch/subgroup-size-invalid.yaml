cause: bad-config
title: The subgroup size does not suit this job
explanation: >-
  `new_subgroups` defaults to the number of GPUs on the node, and needs a size that divides the number of
  ranks.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/distributed_c10d.py
grammar: |
  start: "Default group size only takes effect when CUDA"
      | "The arg 'group_size' (" _GAP* "must not exceed the world size"
fixes:
  - text: Pass a `group_size` that divides the world size, or start more ranks.
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: Default group size only takes effect when CUDA is available.If your subgroup using a backend that does not depend on CUDA,please pass in 'group_size' correctly."
  # recorded with torch 2.13.0
  - log: "ValueError: The arg 'group_size' (8) must not exceed the world size (2)"
