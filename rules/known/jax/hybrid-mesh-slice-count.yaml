cause: sharding-error
title: The hybrid mesh does not match the job's slices
explanation: >-
  `create_hybrid_device_mesh` groups devices by their slice, and the sizes in `dcn_mesh_shape` must multiply
  to the number of groups.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/mesh_utils.py
grammar: |
  start: "Number of slices" _INT "must equal the product of dcn_mesh_shape"
      | "See `process_is_granule` option"
fixes:
  - text: >-
      Make `dcn_mesh_shape` multiply to the number of slices. To group by process instead, as on devices that
      have no slice index, pass `process_is_granule=True`.
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: Number of slices 1 must equal the product of dcn_mesh_shape (2, 1)"
  - log: "ValueError: Device cpu:0 does not have attribute slice_index. See `process_is_granule` option."
