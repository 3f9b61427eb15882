cause: bad-config
title: The ranks built different models
explanation: DistributedDataParallel needs parameters of the same number, shape and layout on every rank.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/reducer.cpp
grammar: |
  start: "appears not to match sizes of the same param"
      | "appears not to match strides of the same param"
      | "DDP expects same model across all ranks, but Rank" _INT "has" _COUNT "params, while rank" _INT "has inconsistent" _COUNT "params"
  _COUNT: /[1-9]\d{0,4}/
supersedes: [collective-timeout]
fixes:
  - text: >-
      Build the model from the same configuration on every rank. Look for a size that comes from the rank's own
      data, such as a vocabulary or a number of classes, and for changes made only on rank 0.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: [1]: params[0] in this process with sizes [11, 4] appears not to match sizes of the same param in process 0."
  # recorded with torch 2.13.0
  - log: "RuntimeError: params[0] in this process with sizes [8, 3, 3, 3] appears not to match strides of the same param in process 0."
  # recorded with torch 2.13.0
  - log: "RuntimeError: DDP expects same model across all ranks, but Rank 1 has 2 params, while rank 0 has inconsistent 1 params."
  # A count of 0 usually means that the exchange of counts failed.
  - log: "RuntimeError: DDP expects same model across all ranks, but Rank 0 has 291 params, while rank 1 has inconsistent 0 params."
    matches: false
