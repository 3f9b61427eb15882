cause: coordinator-unreachable
title: Not every process joined the CPU collectives in time
explanation: >-
  Gloo's processes exchange their addresses through the coordinator at the first collective, and one did not
  arrive.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/cpu/collectives/gloo_kv_store.cc
grammar: |
  start: "Deadline exceeded in wait()"
      | "Gloo context initialization failed: DEADLINE_EXCEEDED: GetKeyValue() timed out"
grade: fallout
supersedes: [gloo-setup-failed, shutdown-barrier-failed]
fixes:
  - text: >-
      Make every process reach its first collective at about the same time, for example by calling
      `multihost_utils.sync_global_devices` right after start-up. Read the log of any that failed.
examples:
  - log: "jax.errors.JaxRuntimeError: UNKNOWN: Gloo context initialization failed: Deadline exceeded in wait()"
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: UNKNOWN: Gloo context initialization failed: DEADLINE_EXCEEDED: GetKeyValue() timed out with key: cpu:gloo/0,2048/0 and duration: 29.99999987s"
