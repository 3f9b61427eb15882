cause: cpu-unsupported
title: TensorFlow needs {{ instructions }} instructions, which this CPU does not offer
explanation: >-
  This is about the CPU, and no GPU setting changes it. Emulators and virtual machines often hide these
  instructions.
references:
  - https://github.com/tensorflow/tensorflow/blob/master/tensorflow/core/platform/cpu_feature_guard.cc
grammar: |
  start: "The TensorFlow library was compiled to use" instructions "instructions, but these aren"
  instructions: /[A-Z][A-Z\d_.]+/
survivable: true
fixes:
  - text: >-
      On an ARM Mac, recreate the environment with an arm64 Python, or use an arm64 image:
      `platform.machine()` must not say x86_64. In a virtual machine, set the CPU type to `host`.
    action: align-versions
  - text: If the CPU itself is that old, run on a newer node, or build TensorFlow from source on this one.
    action: align-versions
examples:
  - log: "2023-01-01 10:00:00.000000: F tensorflow/core/platform/cpu_feature_guard.cc:37] The TensorFlow library was compiled to use SSE4.1 instructions, but these aren't available on your machine."
    says: needs SSE4.1 instructions
  - log: "2023-01-01 10:00:00.000000: I tensorflow/core/platform/cpu_feature_guard.cc:143] Your CPU supports instructions that this TensorFlow binary was not compiled to use: AVX2 FMA"
    matches: false
