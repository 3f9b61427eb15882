cause: bad-config
title: XLA has no GPU collectives of the requested kind
explanation: >-
  `--xla_gpu_collectives_implementation` names one that this build lacks, or the build has none for this
  platform.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/collectives/gpu_collectives.cc
grammar: |
  start: "Failed to get GPU collectives implementation"
fixes:
  - text: >-
      Remove `--xla_gpu_collectives_implementation` from XLA_FLAGS. If it is not there, install the
      framework's official GPU build.
    action: set-env
examples:
  # recorded with jax 0.10.2
  - log: "F0301 10:00:00.000001 100 collective_params.cc:73] Check failed: collectives is OK (INTERNAL: No collectives registered for platform: CUDA (canonical name: cuda) and implementation: mpi) Failed to get GPU collectives implementation: mpi"
