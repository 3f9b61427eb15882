cause: bad-config
title: PyTorch's shared-memory manager could not start
explanation: >-
  With the `file_system` sharing strategy, PyTorch runs the program torch/bin/torch_shm_manager, which opens a
  socket in the temporary folder. It fails if that folder is missing or read-only, or if the program cannot be
  executed.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/lib/libshm/core.cpp]
grammar: |
  start: "no response from torch_shm_manager"
      | "torch_shm_manager at \""
fixes:
  - text: >-
      Remove the call to `torch.multiprocessing.set_sharing_strategy("file_system")`. On Linux the default
      strategy needs no manager.
  - text: >-
      Or point TMPDIR to a short, local path that exists and is writable, and check that torch_shm_manager is
      executable.
examples:
  - log: 'RuntimeError: no response from torch_shm_manager at "/opt/venv/lib/python3.12/site-packages/torch/bin/torch_shm_manager"'
  # recorded with torch 2.13.0
  - log: "RuntimeError: torch_shm_manager at \"/opt/venv/lib/site-packages/torch/bin/torch_shm_manager\": could not generate a random directory for manager socket"
