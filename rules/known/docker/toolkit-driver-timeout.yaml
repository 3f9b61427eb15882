cause: container-runtime-missing
title: The NVIDIA Container Toolkit got no answer from the driver
explanation: >-
  Without persistence mode the driver sets every GPU up at each start, which can take longer than the toolkit
  waits.
references:
  - https://github.com/NVIDIA/nvidia-container-toolkit/issues/202
  - https://github.com/NVIDIA/nvidia-container-toolkit/issues/556
  - https://github.com/NVIDIA/nvidia-docker/issues/723
grammar: |
  start: "nvidia-container-cli: initialization error: driver rpc error"
      | "nvidia-container-cli: initialization error: driver error: timed out"
confidence: likely
alternatives: [no-device]
check: Run `nvidia-smi` on the host. If that fails too, repair the driver first.
supersedes: [no-device, library-missing]
fixes:
  - text: >-
      Turn persistence mode on, on the host. Running `nvidia-persistenced` keeps it on after a reboot.
    action: expose-gpu
    commands: [sudo nvidia-smi -pm 1]
  - text: >-
      If it still fails, update the NVIDIA Container Toolkit. Citrix Workspace (`icaclient`) on the host has
      also caused `failed to process request`.
examples:
  - log: "nvidia-container-cli: initialization error: driver rpc error: timed out: unknown."
  - log: "nvidia-container-cli: initialization error: driver error: timed out"
