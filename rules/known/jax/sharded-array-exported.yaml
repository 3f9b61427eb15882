cause: program-error
title: A sharded array cannot be handed to another library as one GPU buffer
explanation: The CUDA array interface describes memory on a single device.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/array.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jaxlib/py_array.cc
grammar: |
  start: "__cuda_array_interface__() is supported only for unsharded"
      | "__cuda_array_interface__ is only supported for unsharded"
ignore_if_survived: true
fixes:
  - text: >-
      Pass each `array.addressable_shards[i].data` separately, or first gather it with `jax.device_put(array,
      jax.devices()[0])`.
examples:
  - log: "ValueError: __cuda_array_interface__() is supported only for unsharded arrays."
  # recorded with jax 0.12.1
  - log: "AttributeError: __cuda_array_interface__ is only supported for unsharded arrays."
