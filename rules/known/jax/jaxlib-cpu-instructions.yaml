cause: cpu-unsupported
title: jaxlib needs {{ instructions }} instructions, which this CPU does not offer
explanation: >-
  This is about the CPU, and no GPU setting changes it. Emulators and virtual machines often hide these
  instructions.
references: [https://github.com/jax-ml/jax/blob/main/jaxlib/cpu_feature_guard.c]
grammar: |
  start: "This version of jaxlib was built using" instructions "instructions, which your CPU"
  instructions: /[A-Z][A-Z\d_.]+/
survivable: true
fixes:
  - text: >-
      On an ARM Mac, recreate the environment with an arm64 Python, or use an arm64 image:
      `platform.machine()` must not say x86_64. In a virtual machine, set the CPU type to `host`.
    action: align-versions
  - text: If the CPU itself is that old, run on a newer node, or build jaxlib from source on this one.
    action: align-versions
examples:
  - log: "RuntimeError: This version of jaxlib was built using AVX instructions, which your CPU and/or operating system do not support."
    says: needs AVX instructions
