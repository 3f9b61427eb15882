cause: bad-config
title: JAX does not know this implementation of collectives for the CPU
explanation: It has Gloo and MPI.
references:
  - https://github.com/jax-ml/jax/blob/jax-v0.4.30/jax/_src/xla_bridge.py
grammar: |
  start: "Unknown collectives implementation"
fixes:
  - text: Set `jax_cpu_collectives_implementation` to `"gloo"`.
examples:
  # recorded with jax 0.4.30
  - log: "RuntimeError: Unknown collectives implementation nccl. Available implementations are ['none', 'gloo', 'mpi']."
