cause: bad-config
title: The mock GPU topology is malformed, or does not fit this machine
explanation: >-
  It has the form `PARTITIONSxHOSTSxDEVICES`. The last number must be the number of visible GPUs, and the
  first two must multiply to the number of mock processes.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/gpu/gpu_helpers.cc
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/xla_bridge.py
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/gpu/se_gpu_pjrt_client.cc
grammar: |
  start: "topology must be of shape"
      | "The number of devices per host in 'mock_gpu_topology'"
      | "The number of hosts in 'mock_gpu_topology'"
      | "Mock topology must be of the form"
supersedes: [cpu-fallback]
fixes:
  - text: >-
      Correct the `jax_mock_gpu_topology` option, for example to `2x1x8` on a machine with 8 GPUs. Unset it
      for a real run.
    action: set-env
examples:
  - log: "jax.errors.JaxRuntimeError: INTERNAL: topology must be of shape \"<num-partitions>x<num-hosts-per-partition>x<num-devices-per-host>\""
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: INTERNAL: The number of devices per host in 'mock_gpu_topology' must be the same as the number of devices in the local topology"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: The number of hosts in 'mock_gpu_topology' must be the same as 'num_nodes'"
  # recorded with jax 0.12.1
  - log: "ValueError: Mock topology must be of the form \"<number-of-slices> x <number-of-hosts-per-slice> x <number-of-devices-per-host>\"."
