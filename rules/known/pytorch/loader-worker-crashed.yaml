cause: native-crash
title: A data loader worker crashed in compiled code
explanation: >-
  The crash is in something that the dataset calls, such as an image or video decoder, or in a library whose
  threads or open files do not survive a fork, such as OpenCV, h5py or lmdb.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/DataLoader.cpp]
grammar: |
  start: ") is killed by signal: Segmentation fault"
      | "Unexpected segmentation fault encountered in worker"
grade: vague
supersedes: [native-crash]
fixes:
  - text: >-
      Pass `num_workers=0` to the DataLoader. If that works, open files inside the worker and use
      `multiprocessing_context="spawn"` to get the workers back.
  - text: If it still crashes, run with Python's fault handler on, to see which call and sample do it.
    action: investigate
    env: {PYTHONFAULTHANDLER: "1"}
examples:
  - log: "RuntimeError: DataLoader worker (pid 123) is killed by signal: Segmentation fault."
  # recorded with torch 2.13.0
  - log: "ERROR: Unexpected segmentation fault encountered in worker."
