cause: sharding-error
title: Each process's devices must form one block of the mesh
explanation: >-
  JAX cannot work out which part of a global array a process's local data is, because its devices are
  scattered over the mesh.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/mesh.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/array.py
grammar: |
  start: "must form a contiguous subcube"
      | "Unable to compute global_shape due to non-uniform"
fixes:
  - text: >-
      Pass `global_shape` to `make_array_from_process_local_data`, or use `jax.make_array_from_callback`, which
      takes the global shape. Or order the mesh so that each process's devices form one rectangular block.
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: When passing host local inputs to pjit, devices connected to a single host must form a contiguous subcube of the global device mesh"
  # recorded with jax 0.12.1
  - log: "ValueError: Unable to compute global_shape due to non-uniform sharding. Specify global shape directly. Partially computed global_shape=(None, 2)."
