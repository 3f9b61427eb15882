cause: cudnn-mismatch
title: PyTorch's cuDNN could not start
explanation: >-
  Unless the GPU is full, the usual reason is a build that does not suit the GPU or the driver, or another cuDNN
  that is loaded in place of its own.
grammar: |
  start: "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"
when: {free_memory: ">1 GiB", absent: [torch_out_of_memory, kernel_assertion, cuda_error]}
confidence: likely
alternatives: [no-headroom]
check: See whether it also fails with a batch of 1.
grade: generic
supersedes: [no-headroom, cudnn-mismatch, cuda-error]
fixes:
  - use: align_versions
  - use: clear_library_path
examples:
  - log: "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"
    says: --torch-backend=auto
