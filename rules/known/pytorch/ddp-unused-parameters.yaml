cause: bad-config
title: DistributedDataParallel got no gradient for some parameters
explanation: By default it expects every trainable parameter to contribute to the loss in every step.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/reducer.cpp
grammar: |
  start: "Expected to have finished reduction in the prior iteration"
      | "has parameters that were not used in producing the loss"
supersedes: [collective-timeout, peer-died]
fixes:
  - text: >-
      Pass `find_unused_parameters=True` to `DistributedDataParallel`. In a Hugging Face trainer that is
      `ddp_find_unused_parameters=True`, and in Lightning `strategy="ddp_find_unused_parameters_true"`. If it is
      already on, use every output of `forward` in the loss, or detach those that the loss does not use.
  - text: Or freeze the unused parameters with `requires_grad_(False)` before wrapping the model, which is faster.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one. This error indicates that your module has parameters that were not used in producing loss."
  - log: "RuntimeError: It looks like your LightningModule has parameters that were not used in producing the loss returned by training_step."
