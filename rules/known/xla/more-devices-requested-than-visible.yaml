cause: invalid-device
title: The job lists more GPUs than this process can see
explanation: XLA keeps the lowest numbers and drops the rest. A process numbers its visible GPUs from 0.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/platform_util.cc
grammar: |
  start: "Allowed device set contains"
# TensorFlow prints it harmlessly when it compiles for the CPU on a machine with several GPUs.
when: {framework: jax}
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
  # recorded with tensorflow 2.22.0
  - log: |
      I0000 00:00:1798725088.127384   12036 gpu_device.cc:2036] Created device /job:localhost/replica:0/task:0/device:GPU:1 with 14164 MB memory:  -> device: 1, name: Simulated GPU, pci bus id: 0000:11:00.0, compute capability: 8.0
      W0000 00:00:1798725088.536074   12036 platform_util.cc:155] Allowed device set contains 2 devices, but platform only sees 1
    matches: false
