cause: fabric-manager
title: The GPUs are waiting for NVIDIA Fabric Manager
explanation: >-
  On a machine with NVSwitch, CUDA cannot start without that service, although nvidia-smi lists the GPUs.
references: [https://github.com/pytorch/pytorch/issues/35710]
grammar: |
  start: "Failed to start NVIDIA fabric manager"
      | "fabric manager NVIDIA GPU driver interface version"
events: [{cuda_error: {status: [SYSTEM_NOT_READY]}}]
confidence: likely
alternatives: [driver-mismatch]
check: Run `systemctl status nvidia-fabricmanager` on the host.
supersedes: [no-device, cpu-fallback, no-usable-cuda-device]
fixes:
  - text: Start the service on the host.
    action: reload-driver
    commands: [sudo systemctl restart nvidia-fabricmanager]
  - text: If there is no such service, install the Fabric Manager package.
    action: install-library
  - text: >-
      If it will not start, install the version that equals the driver's
      {%- if stack.driver %}, {{ stack.driver }}{% endif %}.
    action: align-versions
examples:
  - log: "RuntimeError: Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices() that might have already set an error? Error 802: system not yet initialized"
    machine: {driver: 550.54.15}
    says: equals the driver's, 550.54.15.
  - log: "Mar 01 10:00:00 node1 systemd[1]: Failed to start NVIDIA fabric manager service."
  - log: "Mar 01 10:00:00 node1 nv-fabricmanager[2001]: fabric manager NVIDIA GPU driver interface version 535.104.05 don't match with driver version 535.129.03. Please update with matching NVIDIA driver package."
  - log: "E0301 10:00:00.000001     100 cuda_platform.cc:57] failed call to cuInit: UNKNOWN ERROR (803)"
    matches: false
