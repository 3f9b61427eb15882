cause: peer-died
title: One process restarted while the rest of the job kept running
explanation: >-
  A process has a new identity after each start, and the coordinator does not let it rejoin a running job. The
  restart usually follows a crash or a preemption. Two processes with the same id look the same.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/coordination/coordination_service.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/coordination/coordination_service_agent.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/python/pjrt_ifrt/pjrt_client.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/topology_util.cc
grammar: |
  start: "Incarnation ID mismatch: expecting"
      | "Leader incarnation ID mismatch"
      | "Aborted connect attempt as there is a request from a newer incarnation"
      | "must be registered before sending heartbeat messages"
      | ") that has not been registered or has disconnected"
      | "Different local topology for node"
      | "unexpectedly tried to connect with a different incarnation"
grade: fallout
supersedes: [coordination-error-received, coordination-service-stopped, rendezvous-failed]
fixes:
  - text: >-
      Restart all processes together, from the last checkpoint, and give each a different process id. Have the
      scheduler restart the whole job when one process fails. The log from before the restart says why it did.
    action: investigate
examples:
  - log: "jax.errors.JaxRuntimeError: ABORTED: 1 Heartbeat: Incarnation ID mismatch: expecting 41 but got 97. The task has restarted and likely crashed earlier"
  - log: "jax.errors.JaxRuntimeError: ABORTED: Leader incarnation ID mismatch: the coordination  leader (usually slice 0 task 0) has restarted."
  - log: "jax.errors.JaxRuntimeError: ALREADY_EXISTS: Aborted connect attempt as there is a request from a newer incarnation."
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Task with task=1 must be registered before sending heartbeat messages. The service might have restarted"
  - log: "jax.errors.JaxRuntimeError: FAILED_PRECONDITION: Task (1) that has not been registered or has disconnected polling for errors."
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Different local topology for node 1 has been set previously, possibly before a restart."
  # recorded with jax 0.12.1
  - log: "E0301 10:00:00.000001 100 coordination_service.cc:518] [1772076942255461375] 1 unexpectedly tried to connect with a different incarnation. It has likely restarted."
