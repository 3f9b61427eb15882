cause: container-runtime-missing
title: The container engine has no valid CDI description of the GPUs
explanation: >-
  Podman and recent Docker find GPUs through a Container Device Interface (CDI) file on the host. That file
  is missing, or was written for an earlier driver.
references: [https://github.com/NVIDIA/cloud-native-docs/blob/main/container-toolkit/cdi-support.md]
grammar: |
  start: "unresolvable CDI devices" ("nvidia.com" | "runtime.nvidia.com")
      | "failed to stat CDI host device \"/dev/" ("nvidia" | "dri/")
      | "failed to discover GPU vendor from CDI"
confidence: likely
alternatives: [no-device]
check: Run `nvidia-smi` on the host. If that fails too, install the driver first.
supersedes: [no-device, library-missing, nvidia-runtime-missing]
fixes:
  - text: >-
      With the NVIDIA Container Toolkit installed, generate the CDI file, and pass
      `--device nvidia.com/gpu=all`. Generate it again after each driver update.
    action: expose-gpu
    commands: [sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml]
  - text: >-
      From toolkit 1.18, a service writes another such file in /var/run/cdi, which takes precedence. Refresh that
      one too.
    action: expose-gpu
    commands: [sudo systemctl restart nvidia-cdi-refresh.service]
examples:
  - log: "Error: setting up CDI devices: unresolvable CDI devices nvidia.com/gpu=all"
  - log: 'Error: setting up CDI devices: failed to inject devices: failed to stat CDI host device "/dev/nvidia-uvm": no such file or directory'
  - log: "docker: Error response from daemon: failed to discover GPU vendor from CDI: no known GPU vendor found"
  - log: "Error: setting up CDI devices: unresolvable CDI devices amd.com/gpu=all"
    matches: false
