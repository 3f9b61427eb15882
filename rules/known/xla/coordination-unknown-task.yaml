cause: bad-config
title: A process is not one of those that the coordinator expects
explanation: >-
  Its id is outside the number of processes that process 0 was given, or it reached the coordinator of another
  job.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/coordination/coordination_service.cc
grammar: |
  start: "Unexpected task registered with task"
      | "Unexpected heartbeat request from task"
      | ") that is not in the cluster polling"
      | "Unexpected disconnect request with task"
supersedes: [rendezvous-failed, coordination-error-received]
fixes:
  - text: >-
      Give every process the same number of processes, and ids from 0 up to one less than that. Give each job
      its own coordinator port.
    action: fix-network
examples:
  # recorded with jax 0.12.1
  - log: "F0301 10:00:00.000001 100 client.h:86] Terminating process because the JAX distributed service detected fatal errors. This most likely indicates that another task died; see the other task logs for more details. Disable Python buffering, i.e. `python -u`, to be sure to see all the previous output. absl::Status: INVALID_ARGUMENT: Unexpected task registered with task=1"
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Unexpected heartbeat request from task: 4. This usually implies a configuration error."
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Unexpected task (4) that is not in the cluster polling for errors."
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Unexpected disconnect request with task=4"
