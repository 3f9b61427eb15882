cause: stalled
title: The data loader's workers produced no batch within its timeout
explanation: >-
  The DataLoader was given a `timeout`. A worker is slow, waits on a file system, or is deadlocked on a lock
  that it inherited when it was forked.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/data/dataloader.py]
grammar: |
  start: "DataLoader timed out after"
fixes:
  - text: If loading is only slow, raise the DataLoader's `timeout`, or set it to 0 to wait without limit.
    action: raise-timeout
  - text: If it hangs, pass `multiprocessing_context="spawn"`, or `num_workers=0` to see where.
    action: use-spawn
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: DataLoader timed out after 1 seconds"
