cause: extension-mismatch
title: The extension's source was written for a PyTorch before 1.11
explanation: It includes the THC headers, which PyTorch 1.11 removed.
grammar: |
  start: "THC/THC" ".h" (": No such file" | "': No such file")
supersedes: [extension-build-failed, toolkit-mismatch]
fixes:
  - text: >-
      Port the extension: replace `#include <THC/THC.h>` with `#include <ATen/cuda/CUDAContext.h>`, delete
      `extern THCState *state;`, and replace `THCudaCheck` with `C10_CUDA_CHECK` and `THCCeilDiv` with
      `at::ceil_div` (from `ATen/ceil_div.h`).
  - text: Or build it in an environment with PyTorch 1.10, which needs Python 3.9 or earlier.
    action: align-versions
examples:
  # recorded with torch 2.13.0
  - log: "main.cpp:1:10: fatal error: THC/THC.h: No such file or directory"
  - log: "fatal error C1083: Cannot open include file: 'THC/THC.h': No such file or directory"
