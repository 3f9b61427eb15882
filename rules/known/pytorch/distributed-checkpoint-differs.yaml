cause: bad-config
title: The distributed checkpoint does not match the model or optimizer that loads it
explanation: >-
  `torch.distributed.checkpoint.load` fills the state that it is given, so each key and full shape must be in
  the checkpoint.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/checkpoint/default_planner.py
grammar: |
  start: "Missing key in checkpoint state_dict"
      | "Size mismatch between saved"
fixes:
  - text: >-
      Build the model and optimizer as they were when it was saved, and take the state from `get_state_dict` on
      both sides, under the same top-level keys. `FileSystemReader(path).read_metadata()` lists what it holds.
examples:
  - log: "RuntimeError: Missing key in checkpoint state_dict: model.head.weight."
  - log: "ValueError: Size mismatch between saved torch.Size([10, 8]) and current: torch.Size([12, 8]) for model.head.weight"
  # recorded with torch 2.13.0
  - log: |
      torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([0])
      Traceback (most recent call last): (RANK 0)
        File "torch/distributed/checkpoint/utils.py", line 193, in reduce_scatter
          local_data = map_fun()
      ValueError: Size mismatch between saved torch.Size([2]) and current: torch.Size([3]) for w
  # recorded with torch 2.13.0
  - log: |
      torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([0])
      Traceback (most recent call last): (RANK 0)
        File "torch/distributed/checkpoint/utils.py", line 193, in reduce_scatter
          local_data = map_fun()
      RuntimeError: Missing key in checkpoint state_dict: net.weight.
