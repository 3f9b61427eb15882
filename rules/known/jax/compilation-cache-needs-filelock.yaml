cause: requirement-conflict
title: A size limit on JAX's compilation cache needs the `filelock` package
explanation: JAX locks the folder while it removes old entries.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/lru_cache.py
grammar: |
  start: "Please install the `filelock` package to set"
survivable: true
supersedes: [compilation-cache-unreadable, compilation-cache-unwritable]
fixes:
  - text: Install it, or remove `jax_compilation_cache_max_size`.
    use: install_package
    with: {requirement: filelock}
examples:
  # recorded with jax 0.12.1
  - log: "compiler.py:826: UserWarning: Error reading persistent compilation cache entry for 'jit_convert_element_type': RuntimeError: Please install the `filelock` package to set `jax_compilation_cache_max_size`"
