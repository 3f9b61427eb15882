cause: build-tools-missing
title: CUDA code has to be compiled, and the CUDA toolkit was not found
explanation: >-
  Building CUDA kernels needs nvcc. The framework's wheels and CUDA `runtime` images include only the
  libraries that run ready-made kernels.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/cpp_extension.py
grammar: |
  start: "Could not find nvcc"
      | "CUDA_HOME does not exist"
      | "CUDA_HOME environment variable is not set"
      | "'CUDA_HOME' not set"
      | "nvcc: not found"
      | "nvcc: command not found"
      | "nvcc was not found"
      | "nvcc: No such file"
      | "No such file or directory: '" _GAP* "nvcc'"
      | "nvcc compiler not found"
      | "libNVVM cannot be found"
      | "No CUDA toolkit found." _WORD "will be disabled"
supersedes: [extension-build-failed]
fixes:
  - use: install_cuda_toolkit
examples:
  - log: "RuntimeError: Could not find nvcc and default cuda_home='/usr/local/cuda' doesn't exist"
    machine: {packages: {torch: 2.6.0+cu124}}
    says: cuda-nvcc=12.4
  - log: "deepspeed.ops.op_builder.builder.MissingCUDAException: CUDA_HOME does not exist, unable to compile CUDA op(s)"
  - log: "OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root."
  - log: "ValueError: Environment variable 'CUDA_HOME' not set"
  - log: "/bin/sh: 1: /usr/local/cuda/bin/nvcc: not found"
  - log: "bash: nvcc: command not found"
  - log: "setup.py:95: UserWarning: flash_attn was requested, but nvcc was not found.  Are you sure your environment has nvcc available?"
  - log: "/bin/sh: /usr/local/cuda/bin/nvcc: No such file or directory"
  - log: "FileNotFoundError: [Errno 2] No such file or directory: '/usr/local/cuda/bin/nvcc'"
  - log: "ERROR (theano.sandbox.cuda): nvcc compiler not found on $PATH. Check your nvcc installation and try again."
  - log: "numba.cuda.cudadrv.error.NvvmSupportError: libNVVM cannot be found. Do `conda install cudatoolkit`:"
  - log: "gsplat: No CUDA toolkit found. gsplat will be disabled."
  - log: "-- No CUDA toolkit found, building the CPU backend only"
    matches: false
