cause: collective-timeout
title: Some ranks did not reach a barrier in time
explanation: "`missing_ranks` in rank 0's message lists the first few. They are slow, stuck or dead."
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/elastic/utils/store.py
grammar: |
  start: "Timed out waiting on barrier on rank"
when: {absent: [exit-barrier-timeout]}
fixes:
  - text: >-
      Read the last lines of the missing ranks' logs, and fix what stopped them. If they were only slow, raise
      `barrier_timeout`.
    action: investigate
examples:
  # recorded with torch 2.13.0
  - log: "torch.distributed.DistStoreError: Timed out waiting on barrier on rank 0, for key prefix: save (world_size=2, missing_ranks=[1], timeout=1)"
