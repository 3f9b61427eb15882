cause: driver-older-than-ptx
title: The driver is older than the PTX compiler, which is harmless
explanation: >-
  The driver supports CUDA {{ event.driver }} and ptxas is {{ event.compiler }}. At worst, compiling is
  slower. Results and memory use are the same, so this is not the cause of any other trouble.
events: [driver_older_than_compiler]
severity: info
fixes:
  - {text: No change is needed. The next fix only silences the warning., action: ignore}
  - use: upgrade_driver_for_ptxas
examples:
  - log: "W0301 10:00:00.000001 100 nvptx_compiler.cc:893] The NVIDIA driver's CUDA version is 12.4 which is older than the PTX compiler version 12.6.77. Because the driver is older than the PTX compiler version, XLA is disabling parallel compilation"
    says: [supports CUDA 12.4 and ptxas is 12.6.77, driver to 560]
