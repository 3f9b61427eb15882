cause: package-mismatch
title: This `shard_map` is the older one, which has no `check_vma`
explanation: >-
  `check_vma` belongs to `jax.shard_map`, which JAX has from 0.6.1 on. The one in `jax.experimental.shard_map`
  calls it `check_rep`.
references:
  - https://github.com/jax-ml/jax/blob/jax-v0.6.1/jax/experimental/shard_map.py
grammar: |
  start: "shard_map() got an unexpected keyword argument 'check_vma'"
ignore_if_survived: true
supersedes: [jax-interface-changed]
fixes:
  - text: Pass `check_rep` in place of `check_vma`, with the same value.
    action: fix-code
  - text: Or call `jax.shard_map`, with JAX 0.6.1 or later.
    action: fix-code
examples:
  # recorded with jax 0.4.30
  - log: "TypeError: shard_map() got an unexpected keyword argument 'check_vma'"
