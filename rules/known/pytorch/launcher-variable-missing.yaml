cause: bad-config
title: The script expects to be started by a launcher
explanation: "{{ variable }} is not set. torchrun sets it for each process."
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/rendezvous.py]
grammar: |
  start: "rendezvous: environment variable" variable "expected, but not set"
  variable: /\w+/
fixes:
  - text: Start the script with `torchrun --nproc_per_node=gpu` in place of `python`. That runs one process on each GPU.
  - text: Or, in a notebook or a debugger, describe a job of one process.
    commands: export RANK=0 LOCAL_RANK=0 WORLD_SIZE=1 MASTER_ADDR=127.0.0.1 MASTER_PORT=29500
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK expected, but not set"
  - log: "ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable MASTER_ADDR expected, but not set"
    says: MASTER_ADDR is not set
