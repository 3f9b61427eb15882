cause: bad-config
title: TensorFlow's memory growth settings conflict
explanation: >-
  Memory growth must be the same on every visible GPU, and cannot be combined with a memory limit or
  virtual devices.
grammar: |
  start: "Memory growth cannot differ between GPU devices"
      | "Cannot set memory growth on device when virtual devices configured"
fixes:
  - text: >-
      Right after importing TensorFlow, call `set_memory_growth` for every GPU or set a memory limit, but
      not both. In a notebook, restart the kernel first.
examples:
  # recorded with tensorflow 2.22.0
  - log: "ValueError: Memory growth cannot differ between GPU devices"
  # recorded with tensorflow 2.22.0
  - log: "ValueError: Cannot set memory growth on device when virtual devices configured"
