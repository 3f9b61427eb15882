cause: slow-execution
title: An operation runs on the CPU, because its input was offloaded to the host
explanation: >-
  The program uses an array in host memory without moving it back, so XLA computes there, which can be very
  slow.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/hlo/transforms/host_offloader.cc
grammar: |
  start: "which does device compute in host memory space"
      | "on tensor which is in host memory"
severity: warning
fixes:
  - text: >-
      Move the array back before that operation{% if stack.may_run("jax") %}, with `jax.device_put` and a
      sharding whose `memory_kind` is `"device"`{% endif %}.
examples:
  # recorded with jax 0.10.2
  - log: "W0301 10:00:00.000001 100 host_offloader.cc:298] Found an instruction (\"sin.1\") which does device compute in host memory space."
  - log: "W0301 10:00:00.000001 100 host_offloader.cc:100] Encountered slice.1 on tensor which is in host memory. slice.1 does not move the tensor back to device."
