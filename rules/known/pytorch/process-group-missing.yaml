cause: bad-config
title: The program used torch.distributed without a process group
explanation: >-
  Usually code for several GPUs, such as SyncBatchNorm or a DistributedSampler, is running in a job of one
  process. Otherwise the call came before `init_process_group`, or after `destroy_process_group`.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/distributed_c10d.py
grammar: |
  start: "Default process group has not been initialized" | "Default process group is not initialized"
ignore_if_survived: true
fixes:
  - text: >-
      On one GPU, change `SyncBN` or `SyncBatchNorm` to plain batch normalization in the model's configuration.
      If the model has none, call `torch.distributed.init_process_group("gloo",
      init_method="tcp://127.0.0.1:29500", rank=0, world_size=1)` at the start of the script.
  - text: On several GPUs, start the job with the project's distributed launch script.
  - text: >-
      If torchrun already starts it, call `init_process_group` before the failing line, and
      `destroy_process_group` only at the end.
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: Default process group has not been initialized, please make sure to call init_process_group."
  - log: "AssertionError: Default process group is not initialized"
