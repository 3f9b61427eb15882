cause: slow-execution
title: XLA copies a whole array to every device in order to reshard it
explanation: >-
  It found no direct way from one sharding to the next, so it gathers the array and splits it again. Results
  are the same, but it costs communication, and memory for the whole array on each device.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/spmd/spmd_partitioner.cc
grammar: |
  start: "Involuntary full rematerialization"
severity: warning
fixes:
  - text: >-
      If the array is large, constrain it and the operations next to it to matching
      shardings{% if stack.may_run("jax") %} with `jax.lax.with_sharding_constraint`{% endif %}, changing one
      mesh axis at a time. The message names the operation.
examples:
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 spmd_partitioner.cc:812] [SPMD] Involuntary full rematerialization."
