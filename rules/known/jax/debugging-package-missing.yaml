cause: package-mismatch
title: One of JAX's debugging tools needs a package that is not installed
explanation: "`visualize_sharding` needs `rich`, and `jax.collect_profile` needs `xprof`."
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/debugging.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/collect_profile.py
grammar: |
  start: "`visualize_sharding` requires `rich`"
      | "This script requires `xprof`"
fixes:
  - text: Install the one that the message names, in the job's environment.
    action: install-library
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: `visualize_sharding` requires `rich` to be installed."
  # recorded with jax 0.12.1
  - log: "ImportError: This script requires `xprof` to be installed."
