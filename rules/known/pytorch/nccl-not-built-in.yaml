cause: cpu-only-build
title: The installed PyTorch has no NCCL
explanation: PyTorch has NCCL only in its GPU builds for Linux.
grammar: |
  start: "Distributed package doesn't have NCCL built in"
supersedes: [cpu-only-build, cpu-fallback]
fixes:
  - text: On Windows or macOS, pass `backend="gloo"` to `init_process_group`.
  - {use: install_gpu_build, with: {action: install-gpu-build}}
examples:
  - log: "RuntimeError: Distributed package doesn't have NCCL built in"
    says: backend="gloo"
