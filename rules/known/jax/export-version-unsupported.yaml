cause: bad-config
title: "`jax.export` was told to use a calling convention that this JAX does not have"
explanation: The message gives the range that it supports.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/export/_export.py
grammar: |
  start: "The requested export calling convention version"
fixes:
  - text: >-
      Unset JAX_EXPORT_CALLING_CONVENTION_VERSION and remove `jax_export_calling_convention_version` from the
      program, or choose a version in that range.
    action: set-env
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: The requested export calling convention version 8 is outside the range of supported versions [9..10]"
