cause: ptxas-missing
title: XLA cannot find ptxas, and may fall back to the driver's compiler
explanation: >-
  ptxas is part of the CUDA toolkit, not of the driver. Older TensorFlow goes on without it, but other code
  that XLA compiles can fail later.
references: [https://github.com/iot-salzburg/gpu-jupyter/issues/93]
events: [ptxas_missing]
when: {absent: ptxas_unfit__gpu}  # XLA also falls back when it finds a ptxas that is too old
severity: warning
supersedes: [ptx-unsupported]
fixes:
  - use: point_to_toolkit
  - {use: install_nvcc, with: {action: install-library}}
  - text: If a toolkit is already installed, put its `bin` folder on PATH.
    action: fix-path
examples:
  - log: "W0301 10:00:00.000001 100 asm_compiler.cc:80] Couldn't get ptxas version string: Internal: Couldn't invoke ptxas --version"
  - log: |
      W0301 10:00:00.000001 100 redzone_allocator.cc:314] Internal: Failed to launch ptxas
      Relying on driver to perform ptx compilation.
  - log: "E0301 10:00:00.000001 100 subprocess.cc:287] Call to CreateProcess failed. Error code: 2, command: '\"ptxas.exe\" \"--version\"'"
  - log: |
      W0301 10:00:00.000001 100 asm_compiler.cc:235] Falling back to the CUDA driver for PTX compilation; ptxas does not support CC 8.9
      Relying on driver to perform ptx compilation.
    matches: false
