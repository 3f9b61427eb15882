cause: bad-config
title: FSDP cannot shard a parameter that has no dimensions
explanation: It splits each parameter along its first dimension.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/fsdp/_init_utils.py
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/fsdp/_fully_shard/_fsdp_init.py
grammar: |
  start: "doesn't support scalar parameters"
fixes:
  - text: Give that parameter the shape `(1,)`, as in `nn.Parameter(value.reshape(1))`.
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: fully_shard doesn't support scalar parameters. Change logit_scale to a 1D tensor with numel equal to 1."
