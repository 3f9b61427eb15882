cause: libdevice-missing
title: TensorFlow could not compile a kernel, probably because libdevice is missing
explanation: >-
  The log only says that compiling failed. The usual reason is that XLA cannot find libdevice, CUDA's math
  library.
events: [libdevice_missing__aftermath]
when: {platform: cuda, absent: [libdevice_missing__fatal, libdevice_missing__warning]}
grade: generic
confidence: possible
alternatives: [ptxas-missing]
check: Look for "libdevice" or "ptxas" in the lines above the error.
fixes:
  - use: point_to_toolkit
  - {use: install_nvcc, with: {action: install-library}}
  - use: point_to_usual_toolkit
  - use: turn_off_keras_jit
examples:
  - log: "tensorflow.python.framework.errors_impl.UnknownError: JIT compilation failed. [Op:Rsqrt]"
    says: --xla_gpu_cuda_data_dir
  - log: |
      error: Can't find libdevice directory ${CUDA_DIR}/nvvm/libdevice
      tensorflow.python.framework.errors_impl.UnknownError: JIT compilation failed. [Op:Rsqrt]
    matches: false
