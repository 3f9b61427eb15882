cause: bad-config
title: torchrun's `--log-dir` names a file
explanation: It must be a folder, which torchrun creates if it is missing.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/elastic/multiprocessing/api.py
grammar: |
  start: "NotADirectoryError: log_dir:"
fixes:
  - text: Pass a folder's path to `--log-dir`.
    action: fix-path
examples:
  # recorded with torch 2.13.0
  - log: "NotADirectoryError: log_dir: train.py is a file"
