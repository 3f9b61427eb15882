cause: bad-config
title: A flag made XLA use the VMM allocator in place of the chosen one
explanation: >-
  Every `--xla_gpu_command_buffer_update_mode` but ALWAYS_UPDATE needs that allocator. The job goes on with
  it.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/gpu/se_gpu_pjrt_client.cc
grammar: |
  start: "xla_gpu_command_buffer_update_mode requires the VMM allocator"
severity: info
fixes:
  - text: >-
      If that is intended, nothing needs to change. To keep your allocator, remove the flag from XLA_FLAGS.
    action: ignore
examples:
  # recorded with jax 0.10.2
  - log: "W0301 10:00:00.000001 100 se_gpu_pjrt_client.cc:1336] xla_gpu_command_buffer_update_mode requires the VMM allocator. Overriding allocator kind to kVmm."
