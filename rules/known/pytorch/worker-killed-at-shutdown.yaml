cause: harmless
title: the launcher killed a worker that did not stop when it was told to
explanation: The job was already ending for another reason.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/multiprocessing/spawn.py
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/elastic/multiprocessing/api.py
grammar: |
  start: "Unable to shutdown process" _GAP* "forcefully exiting via"
examples:
  # recorded with torch 2.13.0
  - log: "W1231 13:58:14.372000 22987 torch/multiprocessing/spawn.py:176] Unable to shutdown process 22989 via SIGTERM , forcefully exiting via SIGKILL"
