cause: coordinator-unreachable
title: Proxy variables are set, which matters only if start-up hangs
explanation: JAX's processes connect to their coordinator with gRPC, which obeys those variables.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/distributed.py
grammar: |
  start: "JAX detected proxy variable(s) in the environment"
severity: info
when: {absent: [rendezvous_failed, coordinator-tasks-missing]}
fixes:
  - text: >-
      If `jax.distributed.initialize()` hangs, add the coordinator's host to `no_proxy` and `NO_PROXY`, or
      unset the listed variables.
    action: fix-network
examples:
  # recorded with jax 0.12.1
  - log: "JAX detected proxy variable(s) in the environment as distributed setup: no_proxy https_proxy."
