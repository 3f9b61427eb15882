cause: requirement-conflict
title: JAX needs `etils` for a path such as `gs://`
explanation: Without it, JAX can use only local folders for its cache and for saved arrays.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/lru_cache.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/experimental/array_serialization/pytree_serialization.py
grammar: |
  start: "Please install the `etils[epath]` package"
      | "For saving to remote URLs (e.g., gs, s3)"
survivable: true
supersedes: [compilation-cache-unreadable, compilation-cache-unwritable]
fixes:
  - text: Install it, or use a local folder.
    use: install_package
    with: {requirement: "etils[epath]"}
examples:
  # recorded with jax 0.12.1
  - log: "compiler.py:826: UserWarning: Error reading persistent compilation cache entry for 'jit_convert_element_type': RuntimeError: Please install the `etils[epath]` package to specify a cache directory on a non-local filesystem"
  - log: "RuntimeError: For saving to remote URLs (e.g., gs, s3) you need the `etils` module installed."
