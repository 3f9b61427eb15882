cause: invalid-device
title: The job lists more GPUs than this process can see
explanation: XLA keeps the lowest numbers and drops the rest. A process numbers its visible GPUs from 0.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/platform_util.cc
grammar: |
  start: "Allowed device set contains"
severity: warning
fixes:
  - text: >-
      Make the job's list of devices{% if stack.may_run("jax") %} (`local_device_ids` or
      `jax_cuda_visible_devices`){% endif %} match the GPUs that CUDA_VISIBLE_DEVICES or the scheduler gives
      it.
    action: expose-gpu
examples:
  # recorded with jax 0.10.2
  - log: "W0301 10:00:00.000001 100 platform_util.cc:147] Allowed device set contains 4 devices, but platform only sees 2"
