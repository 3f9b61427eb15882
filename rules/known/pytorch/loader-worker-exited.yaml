cause: native-crash
title: A data loader worker exited without reporting an error
explanation: >-
  The worker's process ended by itself, not by a signal: code in the dataset called `exit`, or the process
  failed while starting.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/DataLoader.cpp]
grammar: |
  start: "exited unexpectedly with exit code" _GAP* ". Details are lost due to multiprocessing"
grade: vague
fixes:
  - text: >-
      Pass `num_workers=0` to the DataLoader. That avoids a failure in starting workers, and shows any other
      with its traceback.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: DataLoader worker (pid 14255) exited unexpectedly with exit code 1. Details are lost due to multiprocessing. Rerunning with num_workers=0 may give better error trace."
