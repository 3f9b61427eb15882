cause: library-missing
title: PyTorch's installation is incomplete
explanation: >-
  A file that belongs to the torch package is missing, or is from another release. An interrupted installation, or
  a tool that bundles or trims packages, leaves it so.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/__init__.py
  - https://github.com/pytorch/pytorch/blob/v2.13.0/aten/src/ATen/native/cuda/LinearAlgebraStubs.cpp
grammar: |
  start: "Unable to find torch_shm_manager at"
      | "Failed to resolve at_cuda_getCurrentCUDASolverDnHandle"
      | "Failed to load PyTorch C extensions"
supersedes: [extension-mismatch]
fixes:
  - text: >-
      Uninstall torch, and install the same build again. If the application is bundled, include all of
      torch/lib and torch/bin.
    action: install-library
  - text: If the job starts in a checkout of PyTorch's source, start it from another folder.
    action: fix-path
examples:
  - log: "RuntimeError: Unable to find torch_shm_manager at /opt/venv/lib/python3.12/site-packages/torch/bin/torch_shm_manager"
  - log: "RuntimeError: Failed to resolve at_cuda_getCurrentCUDASolverDnHandle from libtorch_cuda_linalg.so."
  # recorded with torch 2.13.0
  - log: "ImportError: Failed to load PyTorch C extensions:"
