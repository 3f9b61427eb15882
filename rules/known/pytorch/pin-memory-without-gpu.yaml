cause: no-device
title: The program pins memory, and PyTorch sees no GPU
explanation: >-
  Pinned memory is allocated through the GPU's driver. The build is for the CPU, or no GPU is visible to the
  job.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/aten/src/ATen/EmptyTensor.cpp]
grammar: |
  start: "pin_memory=True requires a CUDA or other accelerator"
      | "Need to provide pin_memory allocator"
confidence: likely
alternatives: [cpu-only-build]
check: See whether `torch.version.cuda` is `None`, which means a CPU build.
fixes:
  - text: If the job is meant for the CPU, pass `pin_memory=False` and remove the calls to `.pin_memory()`.
  - text: Otherwise run it where `nvidia-smi` lists a GPU, with PyTorch's build for CUDA.
    action: expose-gpu
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: pin_memory=True requires a CUDA or other accelerator backend; no pinned memory allocator is available on this system."
  - log: "RuntimeError: Need to provide pin_memory allocator to use pin memory."
