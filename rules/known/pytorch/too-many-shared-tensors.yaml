cause: bad-config
title: The data loader's workers ran out of file descriptors
explanation: Each tensor that a worker shares holds a file open, and the limit is often only 1,024.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/data/dataloader.py
grammar: |
  start: "received " _INT "items of ancdata"
      | "Too many open files. Communication with the workers"
fixes:
  - text: Call `torch.multiprocessing.set_sharing_strategy("file_system")` right after importing PyTorch.
  - text: Or raise the limit before starting the job.
    commands: ulimit -n "$(ulimit -Hn)"
examples:
  - log: "RuntimeError: received 0 items of ancdata"
  # recorded with torch 2.13.0
  - log: "RuntimeError: Too many open files. Communication with the workers is no longer possible. Please increase the limit using `ulimit -n` in the shell or change the sharing strategy by calling `torch.multiprocessing.set_sharing_strategy('file_system')` at the beginning of your code"
