cause: coordinator-unreachable
title: A proxy probably keeps the processes from reaching the coordinator
explanation: They connect with gRPC, which obeys the proxy variables that JAX lists in its warning.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/distributed.py
grammar: |
  start: "JAX detected proxy variable(s) in the environment"
confidence: likely
alternatives: [peer-died]
when: {present: [rendezvous_failed, coordinator-tasks-missing]}
supersedes: [rendezvous-failed, coordinator-tasks-missing]
check: >-
  If it also fails without those variables, check the coordinator's address and that every process started.
fixes:
  - text: >-
      Add the coordinator's host to `no_proxy` and `NO_PROXY` in every process, or unset the listed variables
      for the job.
    action: fix-network
examples:
  # recorded with jax 0.12.1
  - log: "JAX detected proxy variable(s) in the environment as distributed setup: https_proxy.\nF0301 10:00:00.000001 100 client.h:86] Terminating process because the JAX distributed service detected fatal errors.\n\nRPC: /xla.coordination.CoordinationService/RegisterTask"
  - log: "WARNING:jax._src.distributed:JAX detected proxy variable(s) in the environment as distributed setup: https_proxy."
    matches: false
