cause: collective-timeout
title: One process reached its end, and the others did not follow in time
explanation: >-
  At exit, each process waits for all the others, five minutes by default in JAX. Either it ended early, often
  with an exception, or another one was still busy, as when only process 0 saves or evaluates.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/coordination/coordination_service.cc
grammar: |
  start: "Shutdown barrier in coordination service has failed"
      | "Shutdown barrier has failed"
grade: fallout
confidence: likely
alternatives: [peer-died]
supersedes: [collective-timeout, peer-died]
check: >-
  The message names the first process at the barrier and those that were missing. Read the end of their logs.
fixes:
  - text: >-
      If the first process ended with an error, fix that. Otherwise let it wait longer for the slow
      one{% if stack.may_run("jax") %}: raise `shutdown_timeout_seconds` in `jax.distributed.initialize()`{% endif %}.
    action: raise-timeout
examples:
  # recorded with jax 0.12.1
  - log: "E0301 10:00:00.000001 100 coordination_service.cc:1489] [415105391591645496] Shutdown barrier in coordination service has failed:\nDEADLINE_EXCEEDED: Barrier timed out."
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Shutdown barrier has failed."
