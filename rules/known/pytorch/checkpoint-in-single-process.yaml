cause: harmless
title: the distributed checkpoint is handled by this process alone
explanation: >-
  The call has `no_dist=True`, or there is no process group. That is intended in a single process. If all ranks
  should take part, call `init_process_group` first, and leave `no_dist` out.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/checkpoint/state_dict_saver.py
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/checkpoint/state_dict_loader.py
grammar: |
  start: "uninitialized, assuming the intent is to" ("save" | "load")
examples:
  # recorded with torch 2.13.0
  - log: "/opt/venv/lib/site-packages/torch/distributed/checkpoint/utils.py:485: UserWarning: torch.distributed is disabled, unavailable or uninitialized, assuming the intent is to save in a single process."
