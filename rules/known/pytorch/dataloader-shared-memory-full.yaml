cause: shm-exhausted
title: The job ran out of shared memory in /dev/shm
explanation: >-
  Data loader workers pass their batches through it, and a container gets only 64 MB by default. This is
  neither GPU memory nor disk space.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/DataLoader.cpp
grammar: |
  start: "unable to write to file </torch_"
      | "unable to allocate shared memory"
      | "No space left on device:" ["'"] "/dev/shm"
confidence: likely
alternatives: [host-oom]
check: Run `df -h /dev/shm` where the job runs.
supersedes: [bus-error, nccl-bus-error, dataloader-bus-error, no-space-left, nccl-shared-memory-full]
fixes:
  - text: >-
      Enlarge it: `docker run --shm-size=8g` or `--ipc=host`, or in Kubernetes an `emptyDir` with
      `medium: Memory` mounted at /dev/shm.
    action: raise-shm
  - text: Lower the data loader's `num_workers`. With 0 it needs no shared memory.
    action: reduce-workload
examples:
  - log: "RuntimeError: unable to write to file </torch_88_1234567890_0>: No space left on device (28)"
  - log: "RuntimeError: unable to allocate shared memory(shm) for file </torch_88_1234567890_0>: No space left on device (28)"
  - log: "OSError: [Errno 28] No space left on device: '/dev/shm/torch_1'"
  - log: "OSError: [Errno 28] No space left on device: '/data/checkpoint-9.pt'"
    matches: false
