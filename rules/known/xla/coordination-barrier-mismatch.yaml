cause: collective-timeout
title: The processes disagree about a barrier
explanation: >-
  Every process must call a barrier with the same name and participants, and the same number of times. Here
  one did not, which also happens when it restarts or falls a whole barrier behind.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/coordination/coordination_service.cc
grammar: |
  start: "Conflicting tasks specified by different processes"
      | "A non-participating task ("
      | "No tasks were specified by the client"
      | ") is invoked by the task, but the service thinks"
      | ") is cancelled by task, but the service thinks"
supersedes: [coordination-error-received]
fixes:
  - text: >-
      Call the barrier, or the checkpoint save that uses it, from every participating process with the same
      arguments, outside any branch on the process id. If one process restarted, restart them all.
examples:
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Conflicting tasks specified by different processes for the same barrier: save."
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: A non-participating task (1) called the barrier: save::0"
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: save: No tasks were specified by the client, which implies that the entire cluster is participating in the barrier."
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Barrier (save::2) is invoked by the task, but the service thinks it is the 3-th instance."
  - log: "jax.errors.JaxRuntimeError: FAILED_PRECONDITION: Barrier (save::2) is cancelled by task, but the service thinks it is the 3-th instance."
