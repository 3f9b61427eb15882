cause: arch-unsupported
title: A CUDA extension has no code that runs on this GPU
explanation: >-
  The failing kernel is the project's own, not PyTorch's. Usually it was built on another machine, for a fixed
  list of GPUs, or with the nvcc of another CUDA version.
references:
  - https://github.com/facebookresearch/detectron2/blob/v0.6/INSTALL.md
grammar: |
  start: _launcher ("no kernel image is available" | "invalid device function")
      | ("for execution on the device" | "invalid device function" | "unrecognized error code") _in_own_file
  // PyTorch's own kernels are in folders named aten or THC.
  _in_own_file: /(?:at|\(\w+ at) (?!\S*(?:aten|ATen|THC|caffe2|c10))\S+\.cu:/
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
  - log: "RuntimeError: cuda runtime error (48) : no kernel image is available for execution on the device at ops/src/roi_align_kernel.cu:139"
  - log: "RuntimeError: cuda runtime error (98) : unrecognized error code at ops/src/roi_align_kernel.cu:139"
  - log: "RuntimeError: CUDA error: invalid device function (ROIAlign_forward_cuda at /src/csrc/ROIAlign_cuda.cu:359)"
  - log: "RuntimeError: cuda runtime error (8) : invalid device function at /pytorch/torch/lib/THC/THCTensorMath.cu:35"
    matches: false
