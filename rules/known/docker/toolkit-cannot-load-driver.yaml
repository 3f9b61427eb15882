cause: container-runtime-missing
title: The NVIDIA Container Toolkit cannot find the driver on the host
explanation: >-
  Either the host has no NVIDIA driver, or Docker runs where it cannot see the driver, as Docker Desktop for
  Linux and the snap do.
grammar: |
  start: "nvidia-container-cli: initialization error: load library failed"
confidence: likely
alternatives: [no-device]
check: Run `nvidia-smi` on the host. If that fails too, install the driver first.
supersedes: [no-device, library-missing, nvidia-runtime-missing]
fixes:
  - text: >-
      If the first command fails, install the driver on the host. Otherwise use Docker Engine instead of
      Docker Desktop or the snap. The second command shows which is in use.
    action: expose-gpu
    commands: [nvidia-smi, docker context ls]
examples:
  - log: "nvidia-container-cli: initialization error: load library failed: libnvidia-ml.so.1: cannot open shared object file: no such file or directory: unknown."
