cause: bad-config
title: The program used a process group that this process does not have
explanation: >-
  This rank is not a member of the group. Or the group was destroyed, was made before the default group was
  created again, or was pickled in another process.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/distributed_c10d.py
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/GroupRegistry.cpp
grammar: |
  start: "Invalid process group specified"
      | "please create group with torch.distributed.new_group"
      | "Could not resolve the process group registered under"
      | "is not initialized in the world group map"
fixes:
  - text: >-
      Use a group only on the ranks that belong to it. Create each group and device mesh in the process that uses
      it, after `init_process_group`, and call `destroy_process_group` only once, at the end.
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: Invalid process group specified"
  # recorded with torch 2.13.0
  - log: "ValueError: Group <torch.distributed.distributed_c10d.ProcessGroup object at 0x7f79e93702b0> is not registered, please create group with torch.distributed.new_group API"
  - log: "RuntimeError: Could not resolve the process group registered under the name 3"
  - log: "ValueError: Process group <ProcessGroup> is not initialized in the world group map. Please initialize the group first."
