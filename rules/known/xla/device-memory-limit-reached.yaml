cause: pool-limit
title: An allocation is larger than TF_PER_DEVICE_MEMORY_LIMIT_MB allows
explanation: XLA refuses an allocation that would exceed that limit, however much of the device is free.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/stream_executor/stream_executor.h
grammar: |
  start: "Not enough memory to allocate" _INT "on device" _INT "within provided limit"
survivable: true
supersedes: [workload-too-large]
fixes:
  - text: Unset TF_PER_DEVICE_MEMORY_LIMIT_MB, or raise it.
    action: set-env
    commands: [unset TF_PER_DEVICE_MEMORY_LIMIT_MB]
examples:
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 stream_executor.h:449] Not enough memory to allocate 400000000 on device 0 within provided limit.  limit=104857600]"
