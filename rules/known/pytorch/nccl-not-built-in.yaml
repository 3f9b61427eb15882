cause: cpu-only-build
title: The installed PyTorch has no NCCL
explanation: PyTorch has NCCL only in its GPU builds for Linux.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/distributed_c10d.py
grammar: |
  start: "Distributed package doesn't have NCCL built in"
supersedes: [cpu-only-build, cpu-fallback]
fixes:
  - text: Pass `backend="gloo"` to `init_process_group`, in place of `"nccl"`.
    when: {os: [windows, macos]}
  - use: install_gpu_build
    with: {action: install-gpu-build}
    when: {os: linux}
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Distributed package doesn't have NCCL built in"
    says: backend="gloo"
