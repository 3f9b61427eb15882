cause: bad-config
title: "`jax.distributed.initialize()` found no cluster to take its settings from"
explanation: >-
  It detects Slurm, Open MPI, Cloud TPU and Kubernetes. Under any other launcher, torchrun included, it needs
  the coordinator's address, the number of processes and this process's id.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/distributed.py
grammar: |
  start: "coordinator_address should be defined"
      | "Number of processes must be defined"
      | "The process id of the current process must be defined"
fixes:
  - text: >-
      Pass all three: `jax.distributed.initialize(coordinator_address="HOST:PORT", num_processes=N,
      process_id=I)`. On a Slurm cluster, start the program with `srun` instead.
  - text: With one process, which can drive all the GPUs of its machine, leave the call out.
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: coordinator_address should be defined."
  # recorded with jax 0.12.1
  - log: "ValueError: Number of processes must be defined."
  # recorded with jax 0.12.1
  - log: "ValueError: The process id of the current process must be defined."
