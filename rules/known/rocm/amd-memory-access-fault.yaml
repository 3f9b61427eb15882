cause: illegal-access
title: A kernel crashed on an AMD GPU
explanation: >-
  It accessed memory that it does not own, or was stopped by the hardware. The traceback may point to a later
  call than the faulty one.
grammar: |
  start: "Memory access fault by GPU node"
      | "HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION"
      | "HSA_STATUS_ERROR_EXCEPTION"
confidence: likely
alternatives: [hardware-fault]
check: Run it on another GPU. A fault that moves with the job is in the software.
supersedes: [illegal-access, no-headroom]
fixes:
  - text: >-
      Check labels and indices against their tables, and rebuild any custom kernels for this GPU. One batch
      on the CPU, or with HIP_LAUNCH_BLOCKING=1, shows the call.
    when: {framework: [pytorch, tensorflow]}
  - text: JAX clamps indices, so the fault is in XLA or in a custom kernel. Upgrade JAX and its ROCm plugin.
    action: align-versions
    when: {framework: jax}
  - text: Try a smaller batch. Some kernels overflow their indices on tensors of over 2^31 elements.
    action: reduce-workload
  - text: If that does not help, try a newer release of the framework, with the libraries that come with it.
    action: align-versions
examples:
  - log: "Memory access fault by GPU node-1 (Agent handle: 0x55d0c8e0) on address 0x7f3a00000000. Reason: Page not present or supervisor privilege."
  - log: ":0:rocdevice.cpp :2724: 1234567 us: Callback: Queue 0x7f3a00200000 aborting with error : HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION: The agent attempted to access memory beyond the largest legal address. code: 0x29"
  - log: ":0:rocdevice.cpp :2724: 1234567 us: Callback: Queue 0x7f3a00200000 aborting with error : HSA_STATUS_ERROR_EXCEPTION: An HSAIL operation resulted in a hardware exception. code: 0x1016"
