cause: no-device
title: The job cannot find any AMD GPU
explanation: >-
  ROCm found no device that it may use. Usually the user or the container is not allowed to open /dev/kfd.
references:
  - https://github.com/ROCm/vllm/pull/893
events: [device_absent__amd]
when: {platform: rocm}
confidence: likely
alternatives: [cpu-only-build]
check: Run `{{ stack.monitor }}` in the same place.
supersedes: [cpu-fallback]
fixes:
  - text: >-
      Join the groups that may open /dev/kfd, and log in again. A container needs
      `--device /dev/kfd --device /dev/dri`. The second command must then list the GPU.
    action: expose-gpu
    commands: ['sudo usermod -aG render,video "$USER"', rocminfo]
examples:
  - log: "RuntimeError: No HIP GPUs are available"
