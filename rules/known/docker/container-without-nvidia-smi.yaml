cause: container-runtime-missing
title: The container was started without the NVIDIA driver
explanation: >-
  CUDA images do not include `nvidia-smi`. The NVIDIA Container Toolkit mounts it from the host when the
  container is given a GPU.
references:
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/container-toolkit/cdi-support.md
  - https://github.com/NVIDIA/nvidia-container-runtime/issues/190
grammar: |
  start: "executable file `nvidia-smi` not found"
      | "\"nvidia-smi\": executable file not found"
      | "\"nvidia-smi\\" /\\*":/ "executable file not found"  // older runtimes escape the quotes
confidence: likely
alternatives: [no-device]
check: Run `nvidia-smi` on the host. If that fails too, install the driver first.
supersedes: [no-device, library-missing, nvidia-runtime-missing]
fixes:
  - text: >-
      In Docker, pass `--gpus all`. In Podman, pass `--device nvidia.com/gpu=all`, after generating the CDI file
      with this command. Both need the NVIDIA Container Toolkit.
    action: expose-gpu
    commands: [sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml]
  - text: >-
      If NVIDIA_DRIVER_CAPABILITIES is set, add `utility` to it.
examples:
  - log: "Error: crun: executable file `nvidia-smi` not found in $PATH: No such file or directory: OCI runtime attempted to invoke a command that was not found"
  - log: 'docker: Error response from daemon: OCI runtime create failed: exec: "nvidia-smi": executable file not found in $PATH: unknown.'
  - log: 'starting container process caused "exec: \"nvidia-smi\": executable file not found in $PATH": unknown.'
