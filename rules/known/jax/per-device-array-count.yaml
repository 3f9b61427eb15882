cause: sharding-error
title: The number of per-device arrays does not match the sharding
explanation: >-
  A sharded array is built from one array for each of the sharding's devices that belongs to this process.
  {% if traceback and traceback.file %}The last line of your own code is
  {{ traceback.file }}:{{ traceback.file_line }}.{% endif %}
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/array.py
grammar: |
  start: "per-device arrays (this is how many devices are addressable"
ignore_if_survived: true
fixes:
  - text: >-
      Give `make_array_from_single_device_arrays` one array for each of `sharding.addressable_devices`. Or let
      `jax.make_array_from_process_local_data(sharding, local_data)` split the data.
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: Expected 4 per-device arrays (this is how many devices are addressable by the sharding), but got 2"
