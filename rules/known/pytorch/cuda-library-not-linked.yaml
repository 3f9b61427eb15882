cause: library-missing
title: PyTorch's CUDA library is not loaded in this process
explanation: >-
  PyTorch's GPU code is in a library of its own, libtorch_cuda. It is missing from a CPU build, and a linker
  drops it from a C++ program that uses none of its symbols directly.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/aten/src/ATen/detail/CUDAHooksInterface.h
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/cuda/__init__.py
grammar: |
  start: "without ATen_cuda library"
      | "Pinned memory requires CUDA"
      | "libcudart functions unavailable"
confidence: likely
alternatives: [cpu-only-build]
check: See whether `torch.version.cuda` is `None`, which means a CPU build.
fixes:
  - {use: install_gpu_build, with: {action: install-gpu-build}}
  - text: In a C++ program, use LibTorch's CUDA build and link `torch_cuda` with `-Wl,--no-as-needed`.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Cannot get CUDA generator without ATen_cuda library. PyTorch splits its backend into two shared libraries: a CPU library and a CUDA library; this error has occurred because you are trying to use some CUDA functionality, but the CUDA library has not been loaded by the dynamic linker for some reason."
  - log: "RuntimeError: Cannot initialize CUDA without ATen_cuda library. PyTorch splits its backend into two shared libraries"
  - log: "RuntimeError: Pinned memory requires CUDA. PyTorch splits its backend into two shared libraries"
  - log: "AssertionError: libcudart functions unavailable. It looks like you have a broken build?"
