cause: invalid-device
title: The device mesh does not match the number of devices
explanation: The program asked for a mesh of {{ mesh }}, and JAX's count of devices is {{ devices }}.
references: [https://github.com/jax-ml/jax/blob/main/jax/_src/mesh_utils.py]
grammar: |
  start: "Number of devices" devices ("must equal" | "must be >=") "the product of mesh_shape" mesh
  devices: _INT
  mesh: /[(\[][\d, ]+[)\]]/
survivable: true
grade: generic  # a job that fell back to the CPU has one device
confidence: likely
alternatives: [cpu-fallback]
check: Print `jax.devices()` in the job, and see whether it lists what you expect.
fixes:
  - text: >-
      Change the mesh, in the program or its configuration, so that its sizes multiply to
      `jax.device_count()`. The model must then fit those devices.
  - text: Or run on as many devices as the mesh has. Across hosts, call `jax.distributed.initialize()` first.
    action: expose-gpu
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: Number of devices 1 must equal the product of mesh_shape (1, 8)"
    says: a mesh of (1, 8), and JAX's count of devices is 1.
  - log: "ValueError: Number of devices 4 must be >= the product of mesh_shape (2, 4)"
