cause: slow-compile
title: A compiled program is larger than the whole compilation cache may be
explanation: JAX does not save it, so every run compiles it again.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/lru_cache.py
grammar: |
  start: "bytes exceeds the maximum cache size of"
severity: warning
supersedes: [compilation-cache-unwritable]
fixes:
  - text: Raise `jax_compilation_cache_max_size`, which is in bytes. -1 removes the limit.
    action: set-env
examples:
  # recorded with jax 0.12.1
  - log: "lru_cache.py:140: UserWarning: Cache value for key 'jit_convert_element_type-cf2f0572' of size 1994 bytes exceeds the maximum cache size of 100 bytes"
