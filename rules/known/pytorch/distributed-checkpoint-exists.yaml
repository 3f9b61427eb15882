cause: bad-config
title: The folder already holds a distributed checkpoint
explanation: The writer was created with `overwrite=False`.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/checkpoint/filesystem.py
grammar: |
  start: "Checkpoint already exists and self.overwrite=False"
ignore_if_survived: true
fixes:
  - text: Save to a new folder, such as one named after the step.
    action: fix-path
examples:
  - log: "RuntimeError: Checkpoint already exists and self.overwrite=False."
  # recorded with torch 2.13.0
  - log: |
      torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([0])
      Traceback (most recent call last): (RANK 0)
        File "torch/distributed/checkpoint/utils.py", line 193, in reduce_scatter
          local_data = map_fun()
      RuntimeError: Checkpoint already exists and self.overwrite=False.
