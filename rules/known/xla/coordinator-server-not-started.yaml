cause: coordinator-unreachable
title: The coordinator could not open its port
explanation: >-
  Process 0 listens on the port of the coordinator address. Usually another process, such as one left from an
  earlier run, holds it.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/service.cc
grammar: |
  start: "UNKNOWN: Failed to start RPC server"
confidence: likely
alternatives: [bad-config]
supersedes: [rendezvous-failed, coordinator-port-in-use]
check: Run `ss -ltnp` on that host to see what holds the port.
fixes:
  - text: >-
      Use a free port in the coordinator address, the same for all processes, and give only one process the id
      0.
    action: fix-network
examples:
  # recorded with jax 0.12.1
  - log: |
      E0301 10:00:00.000001 100 add_port.cc:83] Failed to add port to server: No address added out of total 1 resolved for '127.0.0.1:1234' (Error in bind for address '[::ffff:127.0.0.1]:1234': Address already in use)
      jax.errors.JaxRuntimeError: UNKNOWN: Failed to start RPC server
