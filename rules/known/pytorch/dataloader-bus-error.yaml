cause: shm-exhausted
title: A data loader worker crashed with SIGBUS, which can mean that /dev/shm is full
explanation: >-
  Workers pass their batches through /dev/shm, and a container gets only 64 MB of it by default. PyTorch suggests
  this cause for every SIGBUS in a worker, without checking it.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/DataLoader.cpp
grammar: |
  start: "insufficient shared memory (shm)"
      | "workers are out of shared memory"
      | ") is killed by signal: Bus error"
confidence: possible
alternatives: [file-unreadable]
check: Run with `num_workers=0`, which needs no shared memory. If it still crashes, /dev/shm is not the cause.
supersedes: [bus-error]
fixes:
  - text: >-
      If `df -h /dev/shm` shows that it is small or full, enlarge it:
      `docker run --shm-size=8g` or `--ipc=host`, or in Kubernetes an `emptyDir` with `medium: Memory` mounted
      at /dev/shm.
    action: raise-shm
  - text: If you cannot enlarge it, lower the data loader's `num_workers`.
    action: reduce-workload
  - text: >-
      If the job maps files into memory, as `np.memmap`, Arrow and safetensors do, make sure that nothing
      truncates or overwrites them while it runs. Write a new version under another name, then rename it.
    action: fix-code
examples:
  - log: "ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm)."
  - log: "RuntimeError: DataLoader worker (pid 88) is killed by signal: Bus error. It is possible that dataloader's workers are out of shared memory. Please try to raise your shared memory limit."
