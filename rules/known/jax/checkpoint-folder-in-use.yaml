cause: bad-config
title: JAX will not save into a folder that already holds files
explanation: It saves only into an empty folder or, with `overwrite=True`, over one of its own checkpoints.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/experimental/array_serialization/pytree_serialization.py
grammar: |
  start: "Files already exist at path: `"
      | "Refusing to work on a directory that is not a previous checkpoint"
ignore_if_survived: true
fixes:
  - text: Save to a new folder, such as one named after the step.
    action: fix-path
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: Files already exist at path: `/data/ckpt`, but you specified `overwrite=False`"
  # recorded with jax 0.12.1
  - log: "RuntimeError: Refusing to work on a directory that is not a previous checkpoint."
