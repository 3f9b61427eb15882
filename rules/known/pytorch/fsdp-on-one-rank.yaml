cause: bad-config
title: FSDP shards nothing, because its process group has one rank
explanation: This GPU holds the whole model, with its gradients and optimizer state.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/fsdp/_init_utils.py
grammar: |
  start: "FSDP is switching to use `NO_SHARD`"
severity: info
fixes:
  - text: To shard the model, start one process for each GPU, with `torchrun --nproc_per_node=gpu`.
examples:
  # recorded with torch 2.13.0
  - log: "/opt/venv/lib/site-packages/torch/distributed/fsdp/fully_sharded_data_parallel.py:478: UserWarning: FSDP is switching to use `NO_SHARD` instead of ShardingStrategy.FULL_SHARD since the world size is 1."
