cause: remat-pressure
title: A program's inputs and outputs alone are larger than XLA's memory limit
explanation: >-
  They take {{ size | size }}, and the limit is {{ limit | size }}. Despite the message's wording, nothing was
  miscalculated. The program will probably run out of memory.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/gpu_hlo_schedule.cc
grammar: |
  start: "The byte size of input/output arguments (" size ") exceeds the base limit (" limit ")"
  size: _SIZE
  limit: _SIZE
severity: warning
when: {absent: [pool_exhausted, rematerialization]}
fixes:
  - text: >-
      Donate the arguments that the program updates, so that its outputs reuse their
      memory{% if stack.may_run("jax") %}: `jax.jit(step, donate_argnums=...)`{% endif %}. If that is not
      enough, shard them over more GPUs or make them smaller.
    action: reduce-workload
examples:
  # recorded with jax 0.12.1
  - log: "E0301 10:00:00.000001 100 gpu_hlo_schedule.cc:1069] The byte size of input/output arguments (4294967296) exceeds the base limit (3892314112). This indicates an error in the calculation!"
    says: They take 4
