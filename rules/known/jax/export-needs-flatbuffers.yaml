cause: requirement-conflict
title: Serializing an exported function needs the `flatbuffers` package
explanation: It is optional, so installing JAX does not bring it.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/export/serialization.py
grammar: |
  start: "Please install 'flatbuffers' in order to use Exported"
fixes:
  - text: Install it.
    use: install_package
    with: {requirement: flatbuffers}
examples:
  # recorded with jax 0.12.1
  - log: "ImportError: Please install 'flatbuffers' in order to use Exported serialization"
