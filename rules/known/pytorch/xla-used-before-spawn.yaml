cause: fork-after-init
title: The program used the TPU before it started its workers
explanation: Each worker must be the first process to open its chips.
grammar: |
  start: "Runtime is already initialized. Do not use the XLA"
supersedes: [fork-after-init, cpu-fallback]
fixes:
  - text: >-
      Restart the process or the notebook, and use the XLA device only inside the function that is spawned.
examples:
  - log: "RuntimeError: Runtime is already initialized. Do not use the XLA device before calling xmp.spawn."
