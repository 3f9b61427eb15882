cause: feature-unsupported
title: A Pallas kernel cannot be split over TPU chips automatically
explanation: XLA cannot see inside the kernel, so the program must say how its inputs are sharded.
references: [https://github.com/jax-ml/jax/blob/main/jax/_src/tpu_custom_call.py]
grammar: |
  start: "Mosaic kernels cannot be automatically"
supersedes: [mosaic-unsupported]
fixes:
  - text: Wrap the call in `jax.shard_map`, or use the implementation without a kernel on more than one chip.
examples:
  # recorded with jax 0.10.2
  - log: "NotImplementedError: Mosaic kernels cannot be automatically partitioned. Please wrap the call in a shard_map."
