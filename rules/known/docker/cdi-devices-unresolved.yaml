cause: container-runtime-missing
title: The container engine has no valid CDI description of the GPUs
explanation: >-
  Podman and recent Docker find GPUs through a Container Device Interface (CDI) file on the host. That file
  is missing, or was written for an earlier driver.
references: [https://github.com/NVIDIA/cloud-native-docs/blob/main/container-toolkit/cdi-support.md]
grammar: |
  start: "unresolvable CDI devices" ("nvidia.com" | "runtime.nvidia.com")
      | "failed to stat CDI host device"
      | "stat nvidia.com/gpu="
      | "failed to discover GPU vendor from CDI"
      | "executable file `nvidia-smi` not found"
      | "\"nvidia-smi\": executable file not found"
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
examples:
  - log: "Error: setting up CDI devices: unresolvable CDI devices nvidia.com/gpu=all"
  - log: 'Error: setting up CDI devices: failed to inject devices: failed to stat CDI host device "/dev/nvidia-uvm": no such file or directory'
  - log: "Error: stat nvidia.com/gpu=all: no such file or directory"
  - log: "docker: Error response from daemon: failed to discover GPU vendor from CDI: no known GPU vendor found"
  - log: "Error: crun: executable file `nvidia-smi` not found in $PATH: No such file or directory: OCI runtime attempted to invoke a command that was not found"
  - log: 'docker: Error response from daemon: OCI runtime create failed: exec: "nvidia-smi": executable file not found in $PATH: unknown.'
  - log: "Error: setting up CDI devices: unresolvable CDI devices amd.com/gpu=all"
    matches: false
