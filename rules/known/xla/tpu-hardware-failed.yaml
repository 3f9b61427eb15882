cause: hardware-fault
title: A TPU's chip, network or power supply failed
explanation: The TPU runtime reports a fault of the infrastructure, which the program did not cause.
references: [https://github.com/openxla/xla/blob/main/docs/errors/error_0200.md]
grammar: |
  start: "observed errors are: [" ("Hardware" | "Network" | "Power")
confidence: likely
alternatives: [illegal-access]
check: See whether the failure stays with the host.
supersedes: [illegal-access, no-device, cpu-fallback, nccl-network]
fixes:
  - text: >-
      Resume on another node {%- if stack.option("other_node") %} ({{ stack.option("other_node") }}){% endif
      %}, and report this one.
    action: replace-hardware
  - text: The fault may be temporary, so a restart on the same node can work. If it returns, drain the node.
    action: reload-driver
examples:
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Program or fatal error occurred; computation may be invalid: observed errors are: [Network]"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Program or fatal error occurred; computation may be invalid: observed errors are: [User]"
    matches: false
