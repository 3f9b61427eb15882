cause: coordinator-unreachable
title: Some processes never reported their devices
explanation: >-
  When the backend starts, each process publishes its list of devices and waits for all the others' lists. One
  did not start the same backend in time: it failed, fell back to the CPU, or was busy with something else.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/topology_util.cc
grammar: |
  start: "Getting local topologies failed"
      | "GetKeyValue() timed out with key:" /\w*:?(local|global)_topology/
grade: generic
confidence: likely
alternatives: [peer-died]
supersedes: [collective-timeout, cpu-fallback, rendezvous-failed]
check: >-
  A `local_topology` key ends with the id of the missing process, so read that process's log. For
  `global_topology`, read the log of process 0.
fixes:
  - text: >-
      Call `jax.devices()` in every process right after `jax.distributed.initialize()`, with the same
      JAX_PLATFORMS, and fix any start-up error that one of them then shows.
examples:
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Getting local topologies failed: Error 1: GetKeyValue() timed out with key: cpu:local_topology/cpu/1 and duration: 1m"
  - log: "jax.errors.JaxRuntimeError: DEADLINE_EXCEEDED: GetKeyValue() timed out with key: cuda:global_topology/cuda and duration: 5m"
