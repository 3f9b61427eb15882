cause: arch-unsupported
title: A CUDA extension was compiled for another GPU
explanation: >-
  The failing kernel is the project's own, not PyTorch's. It was built on another machine, or for a fixed list
  of GPUs.
grammar: |
  start: _launcher ("no kernel image is available" | "invalid device function")
  _launcher: "error in " /\w+/ ":" | "CUDA kernel failed :" | "cudaCheckError() failed :"
confidence: likely
alternatives: [toolkit-mismatch]
check: If a plain PyTorch operation fails on this GPU too, PyTorch's own build lacks it.
supersedes: [arch-unsupported]
fixes:
  - use: rebuild_for_gpu
examples:
  - log: "error in correlation_forward_cuda_kernel: no kernel image is available for execution on the device"
  - log: "CUDA kernel failed : no kernel image is available for execution on the device"
  - log: "cudaCheckError() failed : invalid device function"
