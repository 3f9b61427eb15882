cause: ptxas-missing
title: XLA cannot find ptxas, which it needs to compile for the GPU
explanation: ptxas is part of the CUDA toolkit, not of the driver. Ignore any hint about disk space.
references: [https://github.com/iot-salzburg/gpu-jupyter/issues/93]
# Logged as a warning, the same message is ptxas-driver-fallback. An exception has the level None.
events: [{ptxas_missing__fatal: {level: [E, F, None]}}]
supersedes: [ptxas-driver-fallback, ptx-unsupported]
fixes:
  - use: point_to_toolkit
  - {use: install_nvcc, with: {action: install-library}}
  - text: If a toolkit is already installed, put its `bin` folder on PATH.
    action: fix-path
  - text: >-
      If XLA still cannot find it, set TMPDIR to a writable folder. Older releases give the same error when they
      cannot write there.
    action: fix-path
examples:
  - log: "F0301 10:00:00.000001 100 nvptx_compiler.cc:480] ptxas returned an error during compilation of ptx to sass: 'Internal: Failed to launch ptxas'"
    says: pip install --upgrade nvidia-cuda-nvcc-cu12
  - log: "XlaRuntimeError: NOT_FOUND: Couldn't find a suitable version of ptxas. The following locations were considered: bin/ptxas"
  - log: "jax.errors.JaxRuntimeError: UNAVAILABLE: No PTX compilation provider is available. Neither ptxas/nvlink nor nvjtlink is available."
  - log: "jax.errors.JaxRuntimeError: FAILED_PRECONDITION: Couldn't get ptxas/nvlink version string: INTERNAL: Couldn't invoke ptxas --version"
  - log: "F0301 10:00:00.000001 100 nvptx_compiler.cc:435] Can't find ptxas binary.  You can pass the flag --xla_gpu_unsafe_fallback_to_driver_on_ptxas_not_found to use the GPU driver for compiling ptx instead."
  - log: "XlaRuntimeError: NOT_FOUND: Couldn't find ptxas. The following locations were considered: ./cuda_sdk_lib/bin/ptxas"
  - log: "RuntimeError: Cannot find ptxas"
  - log: "RuntimeError: ptxas not found"
  - log: "W0301 10:00:00.000001 100 redzone_allocator.cc:314] Internal: Failed to launch ptxas"
    matches: false
