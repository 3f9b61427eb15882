cause: collective-timeout
title: The processes reached different synchronisation points
explanation: >-
  `sync_global_devices` compares its name across processes. They differ when one skips a call, or when the
  name holds a path or a time that is not the same everywhere.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/experimental/multihost_utils.py
grammar: |
  start: "sync_global_devices name mismatch"
ignore_if_survived: true
fixes:
  - text: >-
      Call it, and any checkpoint save, from every process in the same order, with the same folder and step.
examples:
  # recorded with jax 0.12.1
  - log: "AssertionError: sync_global_devices name mismatch ('save_100'). Expected: [2848820902 3737828912]; got: 2848820902."
