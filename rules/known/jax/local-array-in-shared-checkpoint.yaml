cause: sharding-error
title: A checkpoint of several processes contains an array that is local to each
explanation: >-
  Every process would write its own copy to the same place. Step counters and random keys that were made
  outside `jit` are the usual ones. {% if traceback and traceback.file %}The last line of your own code is
  {{ traceback.file }}:{{ traceback.file_line }}.{% endif %}
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/experimental/array_serialization/tensorstore_impl.py
grammar: |
  start: "Passing fully addressable arrays to a multiprocess"
ignore_if_survived: true
fixes:
  - text: >-
      Make it a global array first, as in `jax.device_put(np.asarray(x), NamedSharding(mesh,
      PartitionSpec()))`, with the same value in every process.
examples:
  # recorded with jax 0.12.1
  - log: "ValueError: Passing fully addressable arrays to a multiprocess serialization is not allowed, as this may lead to a race condition between processes."
