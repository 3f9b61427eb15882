cause: bad-config
title: The set of used parameters changed, although DistributedDataParallel has `static_graph=True`
explanation: That option assumes that every step uses the same parameters.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/reducer.cpp
grammar: |
  start: "Your training graph has changed in this iteration"
      | "Expected to have finished reduction in the prior iteration" _GAP* "your training graph has changed"
supersedes: [ddp-unused-parameters, collective-timeout, peer-died]
fixes:
  - text: Pass `static_graph=False, find_unused_parameters=True`, and remove any call of `_set_static_graph()`.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Your training graph has changed in this iteration, e.g., one parameter is unused in first iteration, but then got used in the second iteration."
  # recorded with torch 2.13.0
  - log: "RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one. This error indicates that your training graph has changed in this iteration, e.g., one parameter is used in first iteration, but then got unused in the second iteration."
