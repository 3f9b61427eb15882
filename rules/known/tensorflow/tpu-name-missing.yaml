cause: no-device
title: TensorFlow does not know which TPU to connect to
explanation: "`TPUClusterResolver` was given no TPU name, and found none in the environment."
grammar: |
  start: "Please provide a TPU Name to connect to"
confidence: likely
alternatives: [cpu-only-build]
check: Run `tpu-info` in the same place.
supersedes: [cpu-fallback, no-tpu]
fixes:
  - text: >-
      On a TPU VM, Colab or Kaggle, pass `tpu="local"` to `TPUClusterResolver`, and choose a TPU as the
      accelerator.
    action: expose-gpu
examples:
  - log: "ValueError: Please provide a TPU Name to connect to."
