cause: bad-config
title: DistributedDataParallel got a parameter's gradient twice in one step
explanation: The usual reason is reentrant gradient checkpointing, which runs a backward pass of its own.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/reducer.cpp
grammar: |
  start: "Expected to mark a variable ready only once"
supersedes: [collective-timeout, peer-died]
fixes:
  - text: >-
      Pass `use_reentrant=False` to `torch.utils.checkpoint.checkpoint`. In a Hugging Face trainer that is
      `gradient_checkpointing_kwargs={"use_reentrant": False}`.
    when: {packages: {torch: ">=1.11"}}
  - text: Pass `find_unused_parameters=False` to `DistributedDataParallel`, or turn gradient checkpointing off.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Expected to mark a variable ready only once. This error is caused by one of the following reasons: 1) Use of a module parameter outside the `forward` function."
