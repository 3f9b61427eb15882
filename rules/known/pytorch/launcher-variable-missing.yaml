cause: bad-config
title: The script expects to be started by a launcher
explanation: "{{ variable }} is not set. torchrun sets it for each process."
references: [https://github.com/pytorch/pytorch/blob/main/torch/distributed/rendezvous.py]
grammar: |
  start: "rendezvous: environment variable" variable "expected, but not set"
  variable: /\w+/
fixes:
  - text: Start it with `torchrun --nproc_per_node=N script.py`, or do not initialise a process group.
examples:
  - log: "ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable MASTER_ADDR expected, but not set"
    says: MASTER_ADDR is not set
