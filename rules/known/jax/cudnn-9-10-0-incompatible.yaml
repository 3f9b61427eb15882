cause: cudnn-mismatch
title: JAX refuses cuDNN 9.10.0, which is not compatible with other releases
explanation: >-
  That release renumbered some data types by mistake, and 9.10.1 put them back. JAX does not start its GPU
  backend with it.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax_plugins/cuda/__init__.py
grammar: |
  start: "cuDNN 9.10.0 had a binary backward-compatibility issue"
supersedes: [cpu-fallback, cpu-only-build, library-missing]
fixes:
  - text: Install a later cuDNN.
    install: ["nvidia-cudnn-cu12>=9.10.1"]
  - text: If that is already installed, take the system's cuDNN off LD_LIBRARY_PATH.
    action: fix-path
examples:
  # recorded with jax 0.10.2
  - log: "RuntimeError: cuDNN 9.10.0 had a binary backward-compatibility issue due to reordered enum values affecting block-scale datatypes."
    says: 9.10.1
