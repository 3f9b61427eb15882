cause: driver-mismatch
title: The NVIDIA driver is installed, but CUDA could not start on it
explanation: This usually follows a suspend or a driver update, which leaves the loaded modules stale.
references:
  - https://github.com/pytorch/pytorch/issues/49081
events: [{cuda_error: {form: [init, count], status: [UNKNOWN, NOT_FOUND]}}]
when: {platform: cuda, absent: no_gpu__driver}  # with that message, no module is loaded at all
confidence: possible
alternatives: [no-device]
check: Run `nvidia-smi` on the host, and again where the job runs.
supersedes: [no-device, cpu-fallback, cpu-only-build, cuda-lazy-init-unknown-error]
fixes:
  - text: Stop all CUDA programs and reload the module, or reboot.
    action: reload-driver
    commands: [sudo rmmod nvidia_uvm, sudo modprobe nvidia_uvm]
  - text: In a container, restart it after that.
    action: restart-container
examples:
  - log: "UserWarning: CUDA initialization: CUDA unknown error - this may be due to an incorrectly set up environment"
    says: sudo rmmod nvidia_uvm
  - log: "E0301 10:00:00.000001 100 cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_UNKNOWN: unknown error"
  - log: |
      E0301 10:00:00.000001 100 cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_UNKNOWN: unknown error
      E0301 10:00:00.000002 100 cuda_diagnostics.cc:313] kernel version 525.60.13 does not match DSO version 535.54.3 -- cannot find working devices in this configuration
    matches: false
